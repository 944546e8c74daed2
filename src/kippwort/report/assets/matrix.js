// Who attacks whom: the leading actors against the groups or, for quoted attacks, against the speakers.

const MATRIX_SIZE = 12;

/** For each attacker of one actor, a tally. A speaker's is out of nothing, and so has no share. */
function attackersOf(view, bySpeaker) {
  if (!bySpeaker) return view.by((text) => text.group);
  const tallies = new Collecting(() => new Tally());
  for (const casting of view.castings) if (casting.speaker !== NONE) tallies.at(casting.speaker).add(casting);
  return tallies;
}

function drawMatrix(view, views) {
  const bySpeaker = view.filter.stance === QUOTED && hasSpeakers;
  if (!bySpeaker && !data.by) return fill("#attacks > div", note(t.speakers_hint));
  const attackerOf = (casting) => (bySpeaker ? casting.speaker : casting.text.group);
  const nameOf = (attacker) => (!bySpeaker ? groupName(attacker) : attacker === UNNAMED ? t.unnamed_speaker : actors[attacker].name);
  const targets = views.filter((each) => each.castings.some((casting) => attackerOf(casting) !== NONE));
  const rows = targets.slice(0, MATRIX_SIZE).map((target) => [target, attackersOf(target, bySpeaker)]);
  if (!rows.length) return fill("#attacks > div", noActors(view.filter));
  const weights = new Collecting(() => ({ texts: 0 }));
  for (const [, tallies] of rows) for (const [attacker, tally] of tallies) weights.at(attacker).texts += tally.texts;
  const columns = [...weights].sort((a, b) => b[1].texts - a[1].texts || a[0] - b[0]).slice(0, MATRIX_SIZE).map(([attacker]) => attacker);
  // The colour follows the interval's lower end, so that one text of one does not glow.
  const heat = (tally) => (bySpeaker ? tally.texts : tally.estimate[1]);
  const top = Math.max(...rows.flatMap(([, tallies]) => columns.map((attacker) => heat(tallies.at(attacker))))) || 1;

  const cell = (target, attacker, tally) => {
    if (!tally.mentions && !tally.texts) return "–";
    const pair = `${nameOf(attacker)} → ${target.actor.name}`;
    const figures = [number(tally.texts), !bySpeaker && element("small", null, ` / ${number(tally.mentions)}`)];
    const onclick = ({ currentTarget }) => openPair(currentTarget, pair, target.castings.filter((each) => attackerOf(each) === attacker));
    const title = bySpeaker ? pair : `${pair}: ${percent(tally.share)}; ${intervalText(tally)}`;
    return element("td", { style: `--heat:${Math.sqrt(heat(tally) / top).toFixed(3)}`, title },
      tally.texts ? element("button", { type: "button", "aria-pressed": false, "aria-description": pair, onclick }, figures) : figures);
  };
  const everyPair = () => targets.flatMap((target) =>
    [...attackersOf(target, bySpeaker)].filter(([, tally]) => tally.texts).map(([attacker, tally]) => [nameOf(attacker), target.actor.name, tally]));
  fill("#attacks > div",
    note(bySpeaker ? t.speakers_note : [t.matrix_note, hasSpeakers && ` ${t.speakers_hint}`]),
    table("matrix", [t.actor, ...columns.map(nameOf)],
      rows.map(([target, tallies]) => row(null, actorName(target.actor), ...columns.map((attacker) => cell(target, attacker, tallies.at(attacker)))))),
    downloadButton("attacks", ["attacker", "target"], everyPair),
    element("div", { id: "pair", tabindex: -1 }));
}

function openPair(button, heading, fitting) {
  document.querySelector(".matrix [aria-pressed=true]")?.setAttribute("aria-pressed", false);
  button.setAttribute("aria-pressed", true);
  fill("#pair", element("h3", null, heading), strongestQuotes(fitting, 4));
  visit(document.getElementById("pair"), () => button.focus());
}

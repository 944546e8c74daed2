// The sections of the page, and what the reader's actions change.

const BY_TEXTS = { by: "texts", descending: true };
const FIRST_ACTORS = 20;
const MOST_WORDS = 24;
const state = { order: BY_TEXTS, chosen: null };
const hasSpeakers = castings.some((casting) => casting.speaker >= 0 && casting.stance === QUOTED);

const noActors = (filter) => element("p", null, filter.isSet ? t.no_actors : t.nobody);
const actorName = (actor) => element("span", { lang: "de", class: actor.kind, title: actor.kind === "named" ? null : t.kinds[actor.kind] }, actor.name);

/** What the texts that are counted do, such as "attack one of these actors". */
function deed(filter) {
  const whom = filter.isOfWords && filter.kind === "all" ? t.someone : filter.isOfActors ? t.one_of_these : t.someone;
  return say(t.stance_texts[filter.stance], filter.isOfWords ? say(t.in_these_words, whom) : whom);
}

/** Brings a part into view and gives it the focus. Escape leads back. */
function visit(part, back) {
  const { top } = part.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) part.scrollIntoView();
  part.focus({ preventScroll: true });
  part.onkeydown = (event) => {
    if (event.key === "Escape") back?.();
  };
}

function drawHeadline(view, views) {
  const cast = views.filter(({ all }) => all.texts);
  const tile = (figure, caption) => element("div", null, element("strong", null, figure), note(caption));
  const counts = (tally) => [number(tally.texts), number(tally.mentions)];
  fill("#headline",
    tile(shareText(view.all), `${say(t.texts_that, ...counts(view.all), deed(view.filter))} (${intervalText(view.all)})`),
    tile(number(cast.length), counted(t.actors_found, cast.length)),
    cast.length && tile(cast[0].actor.name, say(t.top_actor, ...counts(cast[0].all))));
}

function drawRanking(views, filter) {
  const ordered = ranked(views, state.order);
  const current = ordered.find(({ actor }) => actor === state.chosen) ?? ordered[0];
  drawDetail(current);
  if (!current) return fill("#ranking", noActors(filter));
  const sortHeading = ([by, name]) => {
    const active = state.order.by === by;
    const onclick = () => {
      state.order = { by, descending: active ? !state.order.descending : by !== "name" };
      drawRanking(views, filter);
      document.querySelector("[aria-sort] button").focus();
    };
    const direction = active ? (state.order.descending ? "descending" : "ascending") : null;
    return element("th", { scope: "col", "aria-sort": direction }, element("button", { type: "button", onclick }, name));
  };
  const top = highest(ordered.map(({ all }) => all));
  const names = { name: t.actor, texts: t.stance_counts[filter.stance], mentions: t.mentions, share: t.share, strength: t.strength };
  const list = table(null, Object.entries(names).map(sortHeading), []);
  // Watched actors are in view from the start, however far down they rank.
  const isFirst = ({ actor }, place) => place < FIRST_ACTORS || actor.watched;
  const first = ordered.filter(isFirst);
  const rows = [...first, ...ordered.filter((each, place) => !isFirst(each, place))];
  const pager = paged(list.querySelector("tbody"), rows, (view) => actorRow(view, view === current, top), first.length);
  pager.append(downloadButton("actors", ["actor", "kind"], () => ordered.map(({ actor, all }) => [actor.name, actor.kind, all])));
  fill("#ranking", list, pager);
}

function actorRow(view, isCurrent, top) {
  const { actor, all } = view;
  const button = element("button", { type: "button", "aria-current": isCurrent || null },
    actorName(actor), actor.watched && element("span", { title: t.watched, role: "img", "aria-label": t.watched }, " ★"));
  const onclick = () => {
    document.querySelector("#ranking [aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", true);
    state.chosen = actor;
    drawDetail(view);
    visit(document.getElementById("detail"), backToRanking);
  };
  const strength = all.texts ? decimal(all.strength) : "–";
  return row({ onclick }, button, number(all.texts), number(all.mentions), shareMark(all, top, Math.sqrt), strength);
}

function backToRanking() {
  document.querySelector("#ranking [aria-current]")?.focus();
}

/** One actor. A `chosenWord` narrows the quotations to those with it. */
function drawDetail(view, chosenWord = null) {
  document.getElementById("detail").hidden = !view;
  if (!view) return;
  const { actor, all, filter } = view;
  const words = view.words().slice(0, MOST_WORDS);
  const chip = ([word, count], place) => {
    const onclick = () => {
      drawDetail(view, chosenWord === word ? null : word);
      document.querySelectorAll(".chips button")[place].focus();
    };
    return element("button", { type: "button", "aria-pressed": chosenWord === word, onclick }, word, element("small", null, number(count)));
  };
  const part = (heading, ...content) => element("div", null, element("h3", null, heading), content);
  const summary = counted(t.summary, all.mentions, number(all.texts), shareText(all), intervalText(all));
  fill("#detail",
    element("h2", { lang: "de" }, actor.name),
    element("p", null, all.mentions ? `${t.stances[filter.stance]} ${summary}` : t.unmentioned),
    words.length && part(t.words, element("div", { class: "chips", lang: "de" }, words.map(chip))),
    part(t.quotations, strongestQuotes(view.castings.filter((each) => chosenWord === null || each.words.includes(chosenWord)), 4)),
    all.mentions && element("div", { class: "columns" },
      data.periods.length > 1 && part(t.over_time, chart(view, false)),
      data.by && part(say(t.by, groupHeading), shareTable("compact", groupHeading, groupsOf(view), 12))),
    element("button", { type: "button", class: "more back", onclick: backToRanking }, t.back));
}

function drawTrend(view) {
  const missing = ["undated", "strays"].filter((kind) => data[kind]).map((kind) => ` ${counted(t[kind], data[kind])}`);
  fill("#trend > div",
    note([say(t.trend_note, deed(view.filter), t.units[data.unit]), missing]),
    chart(view, true),
    downloadButton("trend", [data.unit], () => periodsOf(view)));
}

function drawGroups(view) {
  fill("#groups > div",
    note(say(t.groups_note, deed(view.filter))),
    shareTable("", groupHeading, groupsOf(view)),
    downloadButton("groups", [groupHeading], () => groupsOf(view)));
}

function drawHostile(view) {
  const shown = new Set();
  const isNew = ({ casting }) => !shown.has(casting.text) && shown.add(casting.text);
  const quotations = quotationsOf(view.castings, ({ text, strength }) => text.hostility + strength / 1e4).filter(isNew);
  fill("#hostile > div", note(t.hostile_note), quoteList(quotations, ({ text }) => `${t.hostility} ${score(text.hostility)}`, 10));
}

const sections = { attacks: data.by || hasSpeakers, trend: data.periods.length > 1, groups: data.by };

function draw(filter) {
  const view = new View(filter);
  const views = ranked(view.ofActors(), BY_TEXTS);
  document.querySelector("main").classList.toggle("praise", filter.stance === PRAISED);
  drawHeadline(view, views);
  drawRanking(views, filter);
  if (sections.attacks) drawMatrix(view, views);
  if (sections.trend) drawTrend(view);
  if (sections.groups) drawGroups(view);
  drawHostile(view);
}

function start() {
  const span = [...new Set(data.span.map((day) => dateName(day)))].join(" – ");
  const scope = [counted(t.texts, data.size), span, data.undated && say(t.without_date, number(data.undated)), data.skipped && counted(t.skipped, data.skipped)];
  fill("#scope", document.getElementById("scope").previousSibling && " · ", scope.filter(Boolean).join(" · "));
  fill("#correction", markedTexts.length ? say(t.some_corrected, number(markedTexts.length)) : t.all_uncorrected);
  for (const link of document.querySelectorAll("nav a")) {
    const section = document.querySelector(link.getAttribute("href"));
    link.hidden = section.hidden = section.id in sections && !sections[section.id];
    // The address holds the filters, so a link must leave it alone.
    link.onclick = (event) => {
      event.preventDefault();
      section.scrollIntoView();
      section.focus({ preventScroll: true });
    };
  }
  setUpFilters(draw);
}

start();

// The sections of the page, and what the reader's actions change.

const form = document.getElementById("filters");
const state = { order: { by: "texts", descending: true }, chosen: null, word: null };
const MATRIX_ACTORS = 12;
const PRAISED = 3;
const MOST_WORDS = 24;

function fill(selector, ...children) {
  document.querySelector(selector).replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function drawHeadline(corpus, filter) {
  const ranked = ranking(filter, { by: "texts", descending: true }).filter(({ all }) => all.texts);
  const tile = (figure, caption) => element("div", null, element("strong", null, figure), note(caption));
  const counts = (tally) => [number(tally.texts), number(tally.mentions)];
  const atLeast = data.portrayed > actors.length ? "≥ " : "";
  fill("#headline",
    tile(percent(corpus.all.share), say(t.texts_that, ...counts(corpus.all), t.stance_texts[filter.stance])),
    tile(atLeast + number(ranked.length), t.actors_found),
    ranked.length && tile(ranked[0].actor.name, say(t.top_actor, ...counts(ranked[0].all))));
}

function sortHeading(by, name) {
  const active = state.order.by === by;
  const onclick = () => {
    state.order = { by, descending: active ? !state.order.descending : by !== "name" };
    draw();
    document.querySelector("[aria-sort] button").focus();
  };
  const direction = active ? (state.order.descending ? "descending" : "ascending") : null;
  return element("th", { scope: "col", "aria-sort": direction }, element("button", { type: "button", onclick }, name));
}

function drawRanking(ranked, current, filter) {
  if (!ranked.length) return fill("#ranking", element("p", null, t.no_actors));
  const top = highest(ranked.map(({ all }) => all));
  const actorRow = (entry) => {
    const { actor, all } = entry;
    const button = element("button", { type: "button", lang: "de", "aria-current": entry === current || null },
      actor.name, actor.watched && element("span", { title: t.watched, role: "img", "aria-label": t.watched }, " ★"));
    const onclick = () => {
      document.querySelector("#ranking [aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", true);
      Object.assign(state, { chosen: actor, word: null });
      drawDetail(entry, filter);
      const detail = document.getElementById("detail");
      const { top: y } = detail.getBoundingClientRect();
      if (y < 0 || y > innerHeight / 2) detail.scrollIntoView();
      detail.focus({ preventScroll: true });
    };
    const strength = all.texts ? decimal(all.strength) : "–";
    return row({ onclick }, button, number(all.texts), number(all.mentions), shareMark(all, top, Math.sqrt), strength);
  };
  const names = { name: t.actor, texts: t.stance_counts[filter.stance], mentions: t.mentions, share: t.share, strength: t.strength };
  const list = table(null, Object.entries(names).map((pair) => sortHeading(...pair)), []);
  fill("#ranking", list, paged(list.querySelector("tbody"), ranked, actorRow, 20));
}

function drawDetail(entry, filter) {
  document.getElementById("detail").hidden = !entry;
  if (!entry) return;
  const { actor, all, byGroup, byPeriod } = entry;
  const search = actor.folded.includes(filter.search) ? "" : filter.search;
  const words = wordsOf(actor, filter).filter(([word]) => foldedWords[word].includes(search));
  const hasWord = (word) => (state.word === null ? foldedWords[word].includes(search) : word === state.word);
  const quotes = actor.quotes.filter((quote) => filter.has(quote) && (quote.words.some(hasWord) || !quote.words.length));
  const chip = ([word, count]) => {
    const onclick = () => {
      state.word = state.word === word ? null : word;
      drawDetail(entry, filter);
      document.querySelector(`.chips [value="${word}"]`).focus();
    };
    return element("button", { type: "button", value: word, "aria-pressed": state.word === word, onclick },
      data.vocabulary[word], element("small", null, number(count)));
  };
  const part = (heading, ...content) => element("div", null, element("h3", null, heading), content);
  const summary = say(t.summary, number(all.texts), number(all.mentions), percent(all.share), intervalText(all));
  fill("#detail",
    element("h2", { lang: "de" }, actor.name),
    element("p", null, `${t.stances[filter.stance]} ${summary}`),
    words.length && part(t.words, element("div", { class: "chips", lang: "de" }, words.slice(0, MOST_WORDS).map(chip))),
    part(t.quotations, quoteList(quotes, (quote) => `${t.strength} ${decimal(quote.strength)}`, 4)),
    all.mentions && element("div", { class: "columns" },
      data.periods.length > 1 && part(t.over_time, chart(byPeriod, filter, false)),
      data.by && part(say(t.by, data.by), groupTable("compact", byGroup))),
    element("button", { type: "button", class: "more back", onclick: backToRanking }, t.back));
}

function backToRanking() {
  document.querySelector("#ranking [aria-current]")?.focus();
}

function drawGroups(corpus, ranked, filter) {
  const shown = ranked.slice(0, MATRIX_ACTORS);
  // The colour follows the interval's lower end, so that one text of one does not glow.
  const top = Math.max(0, ...shown.flatMap(({ byGroup }) => byGroup.map((tally) => tally.interval[0]))) || 1;
  const cell = (tally) =>
    tally.mentions
      ? element("td", { style: `--heat:${Math.sqrt(tally.interval[0] / top).toFixed(3)}`, title: `${percent(tally.share)}; ${intervalText(tally)}` },
          number(tally.texts), element("small", null, ` / ${number(tally.mentions)}`))
      : "–";
  const rows = shown.map(({ actor, byGroup }) => row(null, actor.name, ...byGroup.map(cell)));
  fill("#groups > div",
    note(say(t.groups_note, t.stance_texts[filter.stance])),
    groupTable("", corpus.byGroup),
    rows.length && [
      element("h3", null, `${t.actors} × ${data.by}`),
      note(t.matrix_note),
      table("matrix", [t.actor, ...data.groups.map((_, index) => groupName(index))], rows),
    ]);
}

function draw() {
  const filter = new Filter(form.elements);
  const corpus = new Breakdown(totals, filter);
  const ranked = ranking(filter, state.order);
  const current = ranked.find(({ actor }) => actor === state.chosen) ?? ranked[0];
  state.word = null;
  for (const section of document.querySelectorAll("#actors, #trend, #groups")) {
    section.classList.toggle("praise", filter.stance === PRAISED);
  }
  drawHeadline(corpus, filter);
  drawRanking(ranked, current, filter);
  drawDetail(current, filter);
  if (data.periods.length > 1) {
    const caption = say(t.trend_note, t.stance_texts[filter.stance], t.units[data.unit]);
    fill("#trend > div", note(caption), chart(corpus.byPeriod, filter, true));
  }
  if (data.by) drawGroups(corpus, ranked, filter);
  const hostile = hostileTexts.filter(
    (text) => filter.hasGroup(text.group) && filter.hasPeriod(text.period) && quoteHas(text, filter.search));
  fill("#hostile > div", note(t.hostile_note), quoteList(hostile, (text) => `${t.hostility} ${score(text.strength)}`, 10));
}

function offer(name, choices) {
  const select = form.elements[name];
  select.append(...choices.map((choice, index) => element("option", { value: index }, choice)));
  select.parentElement.hidden = choices.length < 2;
}

function start() {
  const span = [...new Set(data.span.map((day) => dateName(day)))].join(" – ");
  const scope = ["", `${number(data.texts)} ${t.texts}`, span, data.skipped && say(t.skipped, number(data.skipped))];
  fill("#scope", scope.filter((part, index) => part || !index).join(" · "));
  fill("#by", data.by);
  offer("group", data.groups.map((_, index) => groupName(index)));
  offer("from", periodNames);
  offer("to", periodNames);
  if (!actors.some((actor) => actor.watched)) form.querySelector("[value=watched]").remove();
  for (const [name, present] of [["trend", data.periods.length > 1], ["groups", data.by]]) {
    for (const node of document.querySelectorAll(`#${name}, [href="#${name}"]`)) node.hidden = !present;
  }
  form.oninput = draw;
  form.onreset = () => setTimeout(draw);
  form.onsubmit = (event) => event.preventDefault();
  document.getElementById("detail").onkeydown = (event) => event.key === "Escape" && backToRanking();
  draw();
}

start();

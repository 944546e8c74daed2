// The parts that the page is drawn from. Users' text only ever enters it as text nodes.

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

const formatter = (options) => new Intl.NumberFormat(t.locale, options).format;
const number = formatter();
const decimal = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const score = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const [wholePercent, finePercent] = [0, 1].map((digits) => formatter({ style: "percent", maximumFractionDigits: digits }));
const percent = (share) => (share < 0.1 ? finePercent : wholePercent)(share);
const say = (template, ...values) => template.replace(/\{(\d)\}/g, (_, index) => values[index]);
const note = (text) => element("p", { class: "note" }, text);
const outOf = (tally) => say(t.out_of, number(tally.texts), number(tally.mentions));
const intervalText = (tally) => say(t.interval, ...tally.interval.map(percent));
const groupName = (index) => (data.groups[index] === null ? t.other_groups : data.groups[index] || t.no_group);
const extent = (value, top) => `${(100 * value) / (top || 1)}%`;

function dateName(day, unit = "day") {
  const parts = { year: {}, month: { month: "short" } }[unit] ?? { day: "numeric", month: "short" };
  return new Date(day).toLocaleDateString(t.locale, { year: "numeric", ...parts, timeZone: "UTC" });
}
const periodNames = data.periods.map((day) => dateName(day, data.unit));

function table(className, headings, rows) {
  const heading = (content) => (content instanceof Node ? content : element("th", { scope: "col" }, content));
  const head = element("thead", null, element("tr", null, headings.map(heading)));
  return element("div", { class: "scrolls" }, element("table", { class: className }, head, element("tbody", null, rows)));
}

function row(attributes, name, ...cells) {
  const cell = (content) => (content.tagName === "TD" ? content : element("td", null, content));
  return element("tr", attributes, element("th", { scope: "row" }, name), cells.map(cell));
}

/** A share as a number, and as a dot on its interval. `top` is the share at the right edge. */
function shareMark(tally, top, scale = (share) => share) {
  if (!tally.mentions) return "–";
  const [low, high, share, edge] = [...tally.interval, tally.share, top].map((each) => scale(Math.min(each, top)));
  const range = element("span", { class: "range", role: "img", "aria-label": intervalText(tally) },
    element("i", { style: `left:${extent(low, edge)};width:${extent(high - low, edge)}` }),
    element("b", { style: `left:${extent(share, edge)}` }));
  return element("span", { class: "share", title: intervalText(tally) }, element("span", null, percent(tally.share)), range);
}

const highest = (all) => Math.max(0, ...all.map((tally) => tally.interval[1]));

function shareTable(className, heading, named) {
  const shown = named.filter(([, tally]) => tally.mentions);
  // A group with a handful of texts has an interval that would squeeze all others to the left.
  const all = shown.map(([, tally]) => tally);
  const top = highest(all.filter((tally) => tally.mentions >= FEWEST_MENTIONS || tally.texts >= FEWEST_TEXTS)) || highest(all);
  const rows = shown.map(([name, tally]) => row(null, name, outOf(tally), shareMark(tally, top)));
  return table(`shares ${className}`, [heading, t.texts_heading, t.share], rows);
}

const groupTable = (className, byGroup) =>
  shareTable(className, data.by, byGroup.map((tally, index) => [groupName(index), tally]));

/** Bars over the filter's periods: of shares with their intervals, or of counts above the mentions. */
function chart(byPeriod, filter, ofShares) {
  const named = byPeriod.map((tally, index) => [periodNames[index], tally]).filter((_, index) => filter.hasPeriod(index));
  const most = (field) => Math.max(...named.map(([, tally]) => tally[field]));
  const bars = (top, label, spans) => {
    const bar = ([tag, from, to]) =>
      element(tag, { style: `bottom:${extent(from, top)};height:${extent(Math.min(to, top) - from, top)}` });
    const column = ([name, tally]) => element("div", { title: `${name}: ${outOf(tally)}` }, spans(tally).map(bar));
    return element("div", { class: "chart", "aria-hidden": true, "data-top": label(top) }, named.map(column));
  };
  // The wide interval of a period with few texts must not flatten the rest.
  const topShare = Math.min(highest(named.map(([, tally]) => tally)), 2 * most("share")) || 1;
  const panels = ofShares
    ? bars(topShare, percent, (tally) => [["b", 0, tally.share], ["u", ...tally.interval]])
    : [["b", "texts", t.stance_counts[filter.stance]], ["i", "mentions", t.mentions]].map(([tag, field, name]) =>
        bars(most(field), (top) => `${number(top)} · ${name}`, (tally) => [[tag, 0, tally[field]]]));
  const figures = element("details", null, element("summary", null, t.figures));
  figures.addEventListener("toggle", () => figures.append(shareTable("compact", t.period, named)), { once: true });
  const ticks = new Set([0, named.length % 2 && ofShares ? named.length >> 1 : 0, named.length - 1]);
  return [
    panels,
    element("div", { class: "axis" }, [...ticks].map((index) => element("span", null, named[index][0]))),
    figures,
  ];
}

const legend = () =>
  element("p", { class: "legend" }, Object.entries(t.marks).map(([kind, name]) => element("mark", { class: kind }, name)));

function quoteFigure(quote, measure) {
  const pieces = quote.pieces.map(([text, kind]) => (kind ? element("mark", { class: kind }, text) : text));
  const facts = [measure, data.by && groupName(quote.group), quote.day && dateName(quote.day), quote.id && say(t.text_id, quote.id)];
  return element("figure", null,
    element("blockquote", { lang: "de" }, pieces),
    element("figcaption", null, facts.filter(Boolean).join(" · ")));
}

/** The first items in `holder`, and a button that adds more. Keyboard focus goes to the first that it adds. */
function paged(holder, items, draw, first) {
  let shown = 0;
  const count = element("span", { class: "note" });
  const button = element("button", { class: "more", type: "button" }, t.show_more);
  const extend = (by) => {
    const added = items.slice(shown, (shown += by)).map(draw);
    holder.append(...added);
    button.hidden = count.hidden = shown >= items.length;
    count.textContent = say(t.showing, number(shown), number(items.length));
    return added[0];
  };
  button.onclick = () => {
    const added = extend(Math.max(first, 20));
    added.tabIndex = -1;
    added.focus({ preventScroll: true });
  };
  extend(first);
  return element("p", null, button, count);
}

function quoteList(quotes, measure, first, className) {
  if (!quotes.length) return note(t.no_quotations);
  const holder = element("div", { class: className });
  return [legend(), holder, paged(holder, quotes, (quote) => quoteFigure(quote, measure(quote)), first)];
}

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
/** Wording with a count has a singular and a plural. */
const counted = (forms, count, ...values) => say(forms[count === 1 ? 0 : 1], number(count), ...values);
const note = (text) => element("p", { class: "note" }, text);
const outOf = (tally) => say(t.out_of, number(tally.texts), number(tally.mentions));
const correction = (tally) => (tally.isCorrected ? t.corrected : t.uncorrected);
const intervalText = (tally) => `${say(t.interval, ...tally.interval.map(percent))}, ${correction(tally)}`;
const groupHeading = (Object.hasOwn(t.columns, data.by) ? t.columns[data.by] : data.by) ?? "";
const groupName = (index) => (data.groups[index] === null ? t.other_groups : data.groups[index] || t.no_group);
const extent = (value, top) => `${(100 * value) / (top || 1)}%`;

function dateName(day, unit = "day") {
  const parts = { year: {}, month: { month: "short" } }[unit] ?? { day: "numeric", month: "short" };
  return new Date(day).toLocaleDateString(t.locale, { year: "numeric", ...parts, timeZone: "UTC" });
}
const periodNames = data.periods.map((day) => (data.unit === "week" ? say(t.week_of, dateName(day)) : dateName(day, data.unit)));

function fill(selector, ...children) {
  document.querySelector(selector).replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function table(className, headings, rows) {
  const heading = (content) => (content instanceof Node ? content : element("th", { scope: "col" }, content));
  const head = element("thead", null, element("tr", null, headings.map(heading)));
  return element("div", { class: "scrolls" }, element("table", { class: className }, head, element("tbody", null, rows)));
}

function row(attributes, name, ...cells) {
  const cell = (content) => (content.tagName === "TD" ? content : element("td", null, content));
  return element("tr", attributes, element("th", { scope: "row" }, name), cells.map(cell));
}

const shareText = (tally) => percent(tally.share) + (tally.isCorrected ? "*" : "");

/** A share as a number, and as a dot on its interval. `top` is the share at the right edge. */
function shareMark(tally, top, scale = (share) => share) {
  if (!tally.mentions) return "–";
  const [low, high, share, edge] = [...tally.interval, tally.share, top].map((each) => scale(Math.min(each, top)));
  const range = element("span", { class: "range", role: "img", "aria-label": intervalText(tally) },
    element("i", { style: `left:${extent(low, edge)};width:${extent(high - low, edge)}` }),
    element("b", { style: `left:${extent(share, edge)}` }));
  return element("span", { class: "share", title: intervalText(tally) }, element("span", null, shareText(tally)), range);
}

const highest = (all) => all.reduce((top, tally) => Math.max(top, tally.estimate[2]), 0);

function shareTable(className, heading, named, first = 24) {
  const shown = named.filter(([, tally]) => tally.mentions);
  // A group with a handful of texts has an interval that would squeeze all others to the left.
  const all = shown.map(([, tally]) => tally);
  const top = highest(all.filter((tally) => tally.mentions >= FEWEST_MENTIONS || tally.texts >= FEWEST_TEXTS)) || highest(all);
  const list = table(`shares ${className}`, [heading, t.texts_heading, t.share], []);
  const draw = ([name, tally]) => row(null, name, outOf(tally), shareMark(tally, top));
  return [list, paged(list.querySelector("tbody"), shown, draw, first)];
}

/** A view's tallies with their names: of its groups, and of all the filter's periods. */
const groupsOf = (view) => [...view.by((text) => text.group)].sort((a, b) => a[0] - b[0]).map(([group, tally]) => [groupName(group), tally]);

function periodsOf(view) {
  const tallies = view.by((text) => text.period);
  return periodNames.map((name, period) => [name, tallies.at(period)]).filter((_, period) => view.filter.hasPeriod(period));
}

/** Bars over the filter's periods: of shares with their intervals, or of counts above the mentions. */
function chart(view, ofShares) {
  const [named, { filter }] = [periodsOf(view), view];
  const most = (field) => named.reduce((top, [, tally]) => Math.max(top, tally[field]), 0);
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
  figures.addEventListener("toggle", () => figures.append(...shareTable("compact", t.period, named, 100)), { once: true });
  const count = Math.min(named.length, ofShares ? 5 : 2);
  const tick = (_, at) => {
    const index = Math.round((at * (named.length - 1)) / Math.max(1, count - 1));
    return element("span", { style: `left:${extent(index + 0.5, named.length)}` }, named[index][0]);
  };
  // One text of one is no peak.
  const height = ([, tally]) => (ofShares ? tally.estimate[1] : tally.texts);
  const peak = named.reduce((best, each) => (height(each) > height(best) ? each : best));
  return [
    panels,
    element("div", { class: "axis" }, Array.from({ length: count }, tick)),
    peak[1].texts > 0 && named.length > 1 && element("p", { class: "note peak" }, say(t.peak, peak[0], outOf(peak[1]))),
    figures,
  ];
}

const legend = () =>
  element("p", { class: "legend" }, Object.entries(t.marks).map(([kind, name]) => element("mark", { class: kind }, name)));

function quoteFigure({ casting: { quote, text, speaker }, texts }, measure) {
  const pieces = quote.pieces.map(([piece, kind]) => (kind ? element("mark", { class: kind }, piece) : piece));
  const id = text.number === quote.number && quote.id && say(t.text_id, quote.id);
  const facts = [measure, speaker >= 0 && say(t.said_by, actors[speaker].name), data.by && groupName(text.group), text.day && dateName(text.day), id];
  return element("figure", null,
    element("blockquote", { lang: "de" }, pieces),
    element("figcaption", null, texts.size > 1 && element("strong", { title: t.copies }, `× ${number(texts.size)} `), facts.filter(Boolean).join(" · ")));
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

function quoteList(quotations, caption, first) {
  if (!quotations.length) return note(t.no_quotations);
  const holder = element("div");
  return [legend(), holder, paged(holder, quotations, (each) => quoteFigure(each, caption(each.casting)), first)];
}

const strongestQuotes = (fitting, first) =>
  quoteList(quotationsOf(fitting, (casting) => casting.strength), (casting) => `${t.strength} ${decimal(casting.strength)}`, first);

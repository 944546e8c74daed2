"use strict";
// The report's data, and sums over it under the reader's filters. overview.py describes the rows.

const data = JSON.parse(document.getElementById("data").textContent);
const t = data.wording;
const STANCES = t.stances.length;
const Z = 1.959964;
// A share or strength that rests on less is sorted last.
const FEWEST_MENTIONS = 10;
const FEWEST_TEXTS = 5;

const fold = (text) =>
  text.normalize("NFC").toLowerCase().replace(/[äöüß]/g, (c) => ({ ä: "ae", ö: "oe", ü: "ue", ß: "ss" })[c]);
const foldedWords = data.vocabulary.map(fold);

function wilson(texts, mentions) {
  if (!mentions) return [0, 0];
  const margin = Z * Math.sqrt((texts * (mentions - texts)) / mentions + Z ** 2 / 4);
  return [-margin, margin].map((side) => Math.max(0, (texts + Z ** 2 / 2 + side) / (mentions + Z ** 2)));
}

class Tally {
  mentions = 0;
  texts = 0;
  total = 0;

  add(figures, stance) {
    this.mentions += figures[0];
    this.texts += figures[1 + stance];
    this.total += figures[1 + STANCES + stance];
  }
  get share() { return this.mentions && this.texts / this.mentions; }
  get strength() { return this.texts && this.total / this.texts; }
  get interval() { return wilson(this.texts, this.mentions); }
}

const tallies = (length) => Array.from({ length }, () => new Tally());

/** Sums for the whole corpus or for one actor. Those by group ignore the group filter: they are there to compare. */
class Breakdown {
  all = new Tally();
  byGroup = tallies(data.groups.length);
  byPeriod = tallies(data.periods.length);

  constructor(rows, filter) {
    for (const [group, period, figures] of rows) {
      if (!filter.hasPeriod(period)) continue;
      this.byGroup[group].add(figures, filter.stance);
      if (!filter.hasGroup(group)) continue;
      this.all.add(figures, filter.stance);
      this.byPeriod[period]?.add(figures, filter.stance);
    }
  }
}

class Filter {
  constructor(form) {
    const number = (name) => (form[name].value === "" ? null : Number(form[name].value));
    [this.stance, this.group, this.from, this.to] = ["stance", "group", "from", "to"].map(number);
    if (this.from !== null && this.to !== null && this.from > this.to) [this.from, this.to] = [this.to, this.from];
    this.kind = form.kind.value;
    this.search = fold(form.search.value.trim());
  }
  hasGroup(group) { return this.group === null || group === this.group; }
  hasPeriod(period) {
    return (this.from === null && this.to === null) || (period >= (this.from ?? 0) && period <= (this.to ?? Infinity));
  }
  has(item) { return item.stance === this.stance && this.hasGroup(item.group) && this.hasPeriod(item.period); }
  hasKind(actor) { return this.kind === "all" || (this.kind === "watched" ? actor.watched : actor.kind === this.kind); }
}

function toQuote([actor, stance, strength, id, group, period, day, words, pieces]) {
  return { actor, stance, strength, id, group, period, day, words, pieces };
}

function quoteHas(quote, search) {
  return (quote.folded ??= fold(quote.pieces.map(([text]) => text).join(""))).includes(search);
}

const actors = data.actors.map((actor) => ({ ...actor, folded: fold(actor.name), rows: [], words: [], quotes: [] }));
for (const [actor, group, period, ...figures] of data.cells) actors[actor].rows.push([group, period, figures]);
for (const [actor, stance, group, period, word, count] of data.words) {
  actors[actor].words.push({ stance, group, period, word, count });
}
for (const quote of data.quotes.map(toQuote)) actors[quote.actor].quotes.push(quote);
const totals = data.totals.map(([group, period, ...figures]) => [group, period, figures]);
const hostileTexts = data.hostile.map(toQuote);

/** An actor's words with their counts, the commonest first. */
function wordsOf(actor, filter) {
  const counts = new Map();
  for (const each of actor.words) {
    if (filter.has(each)) counts.set(each.word, (counts.get(each.word) ?? 0) + each.count);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** The actors that fit the filter, each with its sums, in order. */
function ranking(filter, order) {
  const matches = (actor) =>
    actor.folded.includes(filter.search) ||
    actor.words.some((each) => filter.has(each) && foldedWords[each.word].includes(filter.search));
  const fitting = actors
    .filter((actor) => filter.hasKind(actor))
    .map((actor) => ({ actor, ...new Breakdown(actor.rows, filter) }))
    .filter(({ actor, all }) => all.texts || actor.watched);
  const measure = {
    texts: (all) => all.texts,
    mentions: (all) => all.mentions,
    share: (all) => all.interval[0],
    strength: (all) => all.strength,
  }[order.by];
  const isSolid = ({ all }) => (order.by === "share" ? all.mentions >= FEWEST_MENTIONS : order.by !== "strength" || all.texts >= FEWEST_TEXTS);
  const byName = (a, b) => a.actor.name.localeCompare(b.actor.name, "de");
  const compare = measure ? (a, b) => measure(a.all) - measure(b.all) || a.all.total - b.all.total : byName;
  return fitting
    .filter(({ actor }) => matches(actor))
    .sort((a, b) => isSolid(b) - isSolid(a) || (order.descending ? -1 : 1) * compare(a, b) || b.all.mentions - a.all.mentions || byName(a, b));
}

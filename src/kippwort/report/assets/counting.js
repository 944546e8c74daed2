// Every number on the page comes from one View of the data, under one Filter.

const Z = 1.959964;
// A share or strength that rests on less is sorted last.
const FEWEST_MENTIONS = 10;
const FEWEST_TEXTS = 5;

function wilson(part, whole) {
  if (!whole) return [0, 1];
  const margin = Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4);
  return [-margin, margin].map((side) => Math.min(1, Math.max(0, (part + Z ** 2 / 2 + side) / (whole + Z ** 2))));
}

/** As `corrected` in intervals.py. `sample` has, for flagged texts and then the others, the marked and all. */
function corrected(flagged, total, sample) {
  const share = flagged / total;
  const rates = sample.map(([marked, size], stratum) => (size ? marked / size : 1 - stratum));
  const value = share * rates[0] + (1 - share) * rates[1];
  const error = (weight, rate, counts) => wilson(...counts).map((end) => weight * (end - rate)).sort((a, b) => a - b);
  const errors = [error(share, rates[0], sample[0]), error(1 - share, rates[1], sample[1]), error(rates[0] - rates[1], share, [flagged, total])];
  const [below, above] = [0, 1].map((side) => Math.hypot(...errors.map((each) => each[side])));
  return [value, Math.max(0, value - below), Math.min(1, value + above)];
}

/** So many `texts` out of a number of `mentions`. A text counts once, with its strongest casting. */
class Tally {
  mentions = 0;
  texts = 0;
  total = 0;
  sample = null;
  #last = null;
  #strongest = 0;
  #estimate;

  add({ text, strength }) {
    if (text !== this.#last) [this.#last, this.#strongest, this.texts] = [text, 0, this.texts + 1];
    this.total += Math.max(0, strength - this.#strongest);
    this.#strongest = Math.max(strength, this.#strongest);
  }
  addMarked(isFlagged, isMarked) {
    const stratum = (this.sample ??= [[0, 0], [0, 0]])[isFlagged ? 0 : 1];
    stratum[0] += isMarked;
    stratum[1] += 1;
  }
  get isCorrected() { return Boolean(this.sample) && this.sample[0][1] + this.sample[1][1] >= data.fewestMarked; }
  get estimate() {
    if (!this.mentions) return [0, 0, 0];
    return (this.#estimate ??= this.isCorrected
      ? corrected(this.texts, this.mentions, this.sample)
      : [this.texts / this.mentions, ...wilson(this.texts, this.mentions)]);
  }
  get share() { return this.estimate[0]; }
  get interval() { return this.estimate.slice(1); }
  get strength() { return this.texts && this.total / this.texts; }
}

/** A map that makes what it lacks. */
class Collecting extends Map {
  #make;
  constructor(make) {
    super();
    this.#make = make;
  }
  at(key) {
    if (!this.has(key)) this.set(key, this.#make());
    return this.get(key);
  }
}

class Filter {
  constructor(form) {
    const number = (name) => (form[name].value === "" ? null : Number(form[name].value));
    [this.stance, this.group, this.from, this.to, this.confidence] = ["stance", "group", "from", "to", "confidence"].map(number);
    if (this.from !== null && this.to !== null && this.from > this.to) [this.from, this.to] = [this.to, this.from];
    this.kind = form.kind.value;
    this.search = form.search.value.trim();
    this.found = this.search ? lookUp(this.search) : null;
    this.isOfWords = [...(this.found ?? [])].some((item) => typeof item === "string");
  }
  get isOfActors() { return this.kind !== "all" || Boolean(this.found); }
  get isSet() { return this.isOfActors || [this.group, this.from, this.to, this.confidence].some((each) => each !== null); }
  hasPeriod(period) {
    return (this.from === null && this.to === null) || (period >= (this.from ?? 0) && period <= (this.to ?? Infinity));
  }
  hasText({ group, period }) { return (this.group === null || group === this.group) && this.hasPeriod(period); }
  hasKind(actor) { return this.kind === "all" || (this.kind === "watched" ? actor.watched : actor.kind === this.kind); }
  hasActor(actor) { return !this.isOfActors || (Boolean(actor) && this.hasKind(actor) && (!this.found || this.found.has(actor))); }
  has({ text, actor, stance, confidence, words }) {
    if (stance !== this.stance || confidence < this.confidence || !this.hasText(text)) return false;
    return this.hasActor(actor) || (this.isOfWords && this.hasKind(actor) && words.some((word) => this.found.has(word)));
  }
}

/** The castings that fit a filter: of all texts, or of those that mention one actor. */
class View {
  constructor(filter, fitting = castings.filter((each) => filter.has(each)), actor = null) {
    Object.assign(this, { filter, castings: fitting, actor });
    this.all = this.by(() => 0).at(0);
  }

  /** A tally for each value of `keyOf`, which reads a text's group or period. */
  by(keyOf) {
    const { filter, actor } = this;
    const tallies = new Collecting(() => new Tally());
    for (const cell of actor?.cells ?? totals) if (filter.hasText(cell)) tallies.at(keyOf(cell)).mentions += cell.size;
    for (const casting of this.castings) tallies.at(keyOf(casting.text)).add(casting);
    // People marked whom a text casts, but not in which of the lexicon's words.
    const sample = filter.isOfWords ? [] : (actor?.marked ?? markedTexts).filter((text) => filter.hasText(text));
    const flagged = new Set(sample.length ? this.castings.map(({ text }) => text.number) : []);
    const fits = (each) => each.stance === filter.stance && (actor ? each.actor === actor : filter.hasActor(each.actor));
    for (const text of sample) tallies.at(keyOf(text)).addMarked(flagged.has(text.number), text.found.some(fits));
    return tallies;
  }

  /** A view for each actor who is cast so, watched or searched for. */
  ofActors() {
    const byActor = new Collecting(() => []);
    for (const casting of this.castings) byActor.at(casting.actor).push(casting);
    for (const actor of actors) if ((actor.watched || this.filter.found) && this.filter.hasActor(actor)) byActor.at(actor);
    return Array.from(byActor, ([actor, own]) => new View(this.filter, own, actor));
  }

  /** The words with their numbers of texts, the commonest first. */
  words() {
    const tallies = new Collecting(() => new Tally());
    for (const casting of this.castings) for (const word of casting.words) tallies.at(word).add(casting);
    return Array.from(tallies, ([word, tally]) => [word, tally.texts]).sort((a, b) => b[1] - a[1]);
  }
}

const collator = new Intl.Collator("de");

/** Actors' views in order. As in the table of actors, names come before epithets and pronouns. */
function ranked(views, { by, descending }) {
  const measure = { texts: (all) => all.texts, mentions: (all) => all.mentions, share: (all) => all.estimate[1], strength: (all) => all.strength }[by];
  const isSolid = ({ all }) => (by === "share" ? all.mentions >= FEWEST_MENTIONS : by !== "strength" || all.texts >= FEWEST_TEXTS);
  const compare = measure
    ? (a, b) => measure(a.all) - measure(b.all) || Math.round(100 * (a.all.total - b.all.total))
    : (a, b) => collator.compare(a.actor.name, b.actor.name);
  return [...views].sort((a, b) =>
    a.actor.rank - b.actor.rank || isSolid(b) - isSolid(a) || (descending ? -1 : 1) * compare(a, b) ||
    b.all.mentions - a.all.mentions || a.actor.index - b.actor.index);
}

/** The quotations of some castings, each with the best of its castings and the number of texts that it stands for. */
function quotationsOf(fitting, measure) {
  const found = new Collecting(() => ({ texts: new Set() }));
  for (const casting of fitting) {
    if (!casting.quote) continue;
    const entry = found.at(casting.quote);
    entry.texts.add(casting.text);
    if (!entry.casting || measure(casting) > measure(entry.casting)) entry.casting = casting;
  }
  return [...found.values()].sort((a, b) => measure(b.casting) - measure(a.casting) || b.texts.size - a.texts.size);
}

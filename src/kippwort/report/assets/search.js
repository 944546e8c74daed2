// Which actors and words a search means.

const fold = (text) =>
  text.normalize("NFC").toLowerCase().replace(/[äöüß]/g, (c) => ({ ä: "ae", ö: "oe", ü: "ue", ß: "ss" })[c]);
const titles = new Set(data.titles);
const partsOf = (text) => fold(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const stem = (part) => part.replace(/(?<=.{3})(e[mnrs]?)?[ns]?$/, "");

/** A name without what may stand before it: *Frau Merkel* is *merkel*, but *der Minister* is *minister*. */
function bare(text) {
  const parts = partsOf(text);
  while (parts.length > 1 && titles.has(parts[0].replace(/in$/, ""))) parts.shift();
  return parts;
}

function searchable(item, spellings) {
  const parts = spellings.map(bare);
  return { item, whole: parts.map((each) => each.join(" ")), stems: parts.map((each) => each.map(stem).join(" ")) };
}

let searchIndex;

/** The actors and the words that fit best: as typed, or else in another form, or else in part. */
function lookUp(search) {
  searchIndex ??= [
    ...actors.map((actor) => searchable(actor, [actor.name, ...actor.forms])),
    ...Array.from(new Set(data.words.flat()), (word) => searchable(word, [word, ...word.split(" + ")])),
  ];
  const { whole: [whole], stems: [stems] } = searchable(null, [search]);
  const tests = [
    (entry) => entry.whole.includes(whole),
    (entry) => entry.stems.includes(stems),
    (entry) => entry.whole.some((each) => each.includes(whole)),
  ];
  for (const test of whole ? tests : [(entry) => String(entry.item.name ?? entry.item).includes(search)]) {
    const found = searchIndex.filter(test);
    if (found.length) return new Set(found.map((entry) => entry.item));
  }
  return new Set();
}

"use strict";
// The report's data, unpacked. overview.py describes the rows.

const data = JSON.parse(document.getElementById("data").textContent);
const t = data.wording;
const NONE = -1;
const UNNAMED = -2;
const [, QUOTED, , PRAISED] = t.stances.keys();
const KINDS = ["named", "epithet", "unspecific"];

function* rowsOf(flat, width) {
  for (let at = 0; at < flat.length; at += width) yield flat.slice(at, at + width);
}

const actors = data.actors.map(([name, kind, watched, forms], index) => (
  { index, name, kind: KINDS[kind], rank: kind, watched, forms, cells: [], marked: [] }));

// A cell is a number of texts in one group and period: of all texts, or of those that mention an actor.
const totals = Array.from(rowsOf(data.totals, 3), ([group, period, size]) => ({ group, period, size }));
for (const [actor, group, period, size] of rowsOf(data.mentions, 4)) actors[actor].cells.push({ group, period, size });

const quotes = data.quotes.map(([number, id, pieces]) => ({ number, id, pieces }));

// The castings of one text follow each other, which counting relies on.
const castings = [];
{
  const rows = rowsOf(data.castings, 7);
  for (const [number, group, dayIndex, hostility, count] of rowsOf(data.texts, 5)) {
    const [day, period] = data.days[dayIndex] ?? [null, NONE];
    const text = { number, group, day, period, hostility: hostility / 100 };
    for (let left = count; left > 0; left--) {
      const [actor, stance, strength, confidence, speaker, words, quote] = rows.next().value;
      castings.push({ text, actor: actors[actor], stance, strength: strength / 100, confidence, speaker, words: data.words[words], quote: quotes[quote] });
    }
  }
}

// The sample that people marked. Someone whom only they found portrayed is no actor here.
const markedTexts = data.marked.map(([number, group, period, mentioned, found]) => {
  const text = { number, group, period, found: found.map(([actor, stance]) => ({ actor: actors[actor], stance })) };
  for (const actor of mentioned) actors[actor].marked.push(text);
  return text;
});

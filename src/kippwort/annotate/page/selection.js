// A text whose words are selected by click, tap, drag or arrow keys. Spans count code points, as in Python.

import { element } from "./dom.js";

export const overlap = (one, other) => one[0] < other[1] && other[0] < one[1];

export class WordSelection {
  // The selection runs from the word `start` to the word `cursor`. When it is cleared, the cursor stays.
  start = null;
  cursor = null;
  #pressed = null;

  constructor(text, words, changed) {
    Object.assign(this, { words, changed, characters: [...text] });
    this.elements = words.map((span) => element("span", { className: "word" }, this.textOf(span)));
    this.places = new Map(this.elements.map((word, place) => [word, place]));
    this.passage = element("p", { className: "passage marking", lang: "de" });
    words.forEach(([start], place) => {
      this.passage.append(this.textOf([words[place - 1]?.[1] ?? 0, start]), this.elements[place]);
    });
    this.passage.append(this.textOf([words.at(-1)?.[1] ?? 0, undefined]));
    this.passage.onclick = ({ target, shiftKey }) => this.#tap(this.places.get(target), shiftKey);
    this.passage.onpointerdown = ({ target }) => (this.#pressed = this.places.get(target));
    this.passage.onpointerover = ({ target, buttons, pointerType }) => {
      const dragged = buttons === 1 && pointerType === "mouse" && Number.isInteger(this.#pressed);
      if (dragged && this.places.has(target)) this.#select(this.#pressed, this.places.get(target));
    };
  }

  textOf([start, end]) {
    return this.characters.slice(start, end).join("");
  }

  get span() {
    if (this.start === null) return null;
    return [this.words[Math.min(this.start, this.cursor)][0], this.words[Math.max(this.start, this.cursor)][1]];
  }

  clear() {
    this.#select(null, this.cursor);
  }

  action(key, extend) {
    const moves = {
      ArrowLeft: () => this.cursor - 1,
      ArrowRight: () => this.cursor + 1,
      ArrowUp: () => this.#inNextLine(-1),
      ArrowDown: () => this.#inNextLine(1),
      Home: () => 0,
      End: () => this.words.length - 1,
    };
    if (key === "Escape") return () => this.clear();
    if (!Object.hasOwn(moves, key) || !this.words.length) return;
    return () => {
      const wanted = this.cursor === null && key !== "End" ? 0 : moves[key]();
      const place = Math.max(0, Math.min(wanted, this.words.length - 1));
      this.#select(extend ? (this.start ?? place) : place, place);
      this.elements[place].scrollIntoView({ block: "nearest" });
    };
  }

  // `marksOf` gives the class names of a word's span.
  paint(marksOf) {
    const selected = this.span;
    this.words.forEach((span, place) => {
      const state = [selected && overlap(span, selected) && "selected", place === this.cursor && "cursor"];
      const className = ["word", ...marksOf(span), ...state].filter(Boolean).join(" ");
      if (this.elements[place].className !== className) this.elements[place].className = className;
    });
  }

  // Without a shift key, a finger extends the selection by tapping the word beside it.
  #tap(place, extend) {
    if (place === undefined) return;
    if (this.start === null) return this.#select(place, place);
    const [first, last] = [Math.min(this.start, this.cursor), Math.max(this.start, this.cursor)];
    if (extend) this.#select(this.start, place);
    else if (place === last + 1) this.#select(first, place);
    else if (place === first - 1) this.#select(last, place);
    else this.#select(first === last && place === first ? null : place, place);
  }

  #select(start, cursor) {
    Object.assign(this, { start, cursor });
    this.changed();
  }

  #inNextLine(step) {
    const box = (place) => this.elements[place]?.getBoundingClientRect();
    const inOneLine = (one, other) => other && Math.abs(one.top - other.top) < one.height / 2;
    const from = box(this.cursor);
    let place = this.cursor;
    while (inOneLine(from, box(place))) place += step;
    if (!box(place)) return this.cursor;
    const distance = (each) => Math.abs(box(each).left - from.left);
    while (inOneLine(box(place), box(place + step)) && distance(place + step) < distance(place)) place += step;
    return place;
  }
}

// A text in which portrayals are marked: select words, then say what they are.

import { $, element, keyButton, redraw } from "./dom.js";
import { WordSelection, overlap } from "./selection.js";

const ROLES = { target: ["t", "Target"], victim: ["v", "Victim"], praised: ["p", "Praised"] };
const PARTS = { evidence: ["e", "Evidence"], mentions: ["m", "Mention"], name: ["n", "Name"], speaker: ["q", "Speaker"] };
const VOICES = { writer: ["1", "Writer"], reported: ["2", "Reported"], hypothetical: ["3", "Hypothetical"] };

const same = (one, other) => String(one) === String(other);
const apartFrom = (spans, span) => spans.filter((each) => !overlap(each, span));

function spansOf(finding, part) {
  const marked = finding[part] ?? [];
  return part === "name" || part === "speaker" ? [marked].filter((span) => span.length) : marked;
}

function add(finding, part, span) {
  if (part === "evidence") finding.evidence = [...apartFrom(finding.evidence, span), span];
  if (part === "speaker") Object.assign(finding, { speaker: span, voice: "reported" });
  if (part !== "mentions" && part !== "name") return;
  // A wider or narrower selection corrects the mention that it overlaps.
  finding.mentions = [...apartFrom(finding.mentions, span), span];
  if (overlap(finding.anchor, span)) finding.anchor = span;
  if (part === "name" || (finding.name && overlap(finding.name, span))) finding.name = span;
}

function remove(finding, part, span) {
  if (part === "name" || part === "speaker") finding[part] = null;
  else finding[part] = apartFrom(finding[part], span);
  if (part === "mentions" && same(finding.name, span)) finding.name = null;
}

export class Marking {
  #history = [];

  // Unsaved marks are kept in the tab under `draftKey`, so that they outlast a reload or a look at the results.
  constructor({ card, earlier }, { submit, changed, draftKey }) {
    Object.assign(this, { submit, changed, draftKey });
    const [saved, draft] = [earlier.findings ?? "[]", sessionStorage.getItem(draftKey)];
    this.findings = JSON.parse(draft ?? saved);
    if (draft && draft !== saved) this.#history.push([saved, 0]);
    this.current = this.findings.length - 1;
    this.selection = new WordSelection(card.text, card.words, () => this.draw());
    $("card").replaceChildren(this.selection.passage);
    this.draw();
  }

  get finding() {
    return this.findings[this.current];
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  undo() {
    const [findings, current] = this.#history.pop();
    Object.assign(this, { findings: JSON.parse(findings), current });
    this.#keep();
  }

  action(key, extend) {
    const command = Object.values(this.#commands()).flat().find((each) => each.key === key);
    if (command) return command.enabled ? command.run : () => {};
    return this.selection.action(key, extend);
  }

  #commands() {
    const { finding, selection: { span } } = this;
    const of = (table, enabled, run, pressed = () => null) =>
      Object.entries(table).map(([name, [key, label]]) => {
        return { key, label, enabled: enabled(name), pressed: pressed(name), run: () => this.#edit(() => run(name)) };
      });
    // With nothing selected, the actor's own word is meant: "Merkel" is her name, and "Heuchler" its own evidence.
    const spanFor = (part) => span ?? (part === "evidence" || part === "name" ? finding.anchor : null);
    const setVoice = (voice) => Object.assign(finding, { voice }, voice === "reported" ? {} : { speaker: null });
    const count = this.findings.length;
    return {
      roles: of(ROLES, () => span, (role) => this.#begin(role, span)),
      parts: of(PARTS, (part) => finding && spanFor(part), (part) => add(finding, part, spanFor(part))),
      voices: of(VOICES, () => finding, setVoice, (voice) => finding?.voice === voice),
      save: [{ key: "Enter", label: count ? `Save ${count}` : "Nobody is cast", enabled: true, run: () => this.#save() }],
      unlisted: [
        { key: "x", enabled: finding, run: () => this.#discard(this.current) },
        { key: "f", enabled: finding, run: () => this.#open((this.current + 1) % count) },
      ],
    };
  }

  // An actor who is marked already brings their mentions and name to a second role or voice.
  #begin(role, anchor) {
    const known = this.findings.find((each) => each.mentions.some((span) => overlap(span, anchor)));
    const finding = { role, voice: "writer", anchor, mentions: [], name: null, speaker: null, evidence: [] };
    if (known) Object.assign(finding, { mentions: known.mentions, name: known.name });
    add(finding, "mentions", anchor);
    this.current = this.findings.push(finding) - 1;
  }

  #open(place) {
    this.current = place;
    this.draw();
  }

  #discard(place) {
    this.#edit(() => {
      this.findings.splice(place, 1);
      this.current = this.findings.length - 1;
    });
  }

  #edit(change) {
    const before = [JSON.stringify(this.findings), this.current];
    change();
    if (JSON.stringify(this.findings) !== before[0]) this.#history.push(before);
    this.#keep();
  }

  #keep() {
    sessionStorage.setItem(this.draftKey, JSON.stringify(this.findings));
    this.selection.clear();
  }

  #save() {
    this.submit({ findings: JSON.stringify(this.findings) });
  }

  draw() {
    const { finding, findings } = this;
    const holds = (spans, span) => spans.some((each) => overlap(each, span));
    this.selection.paint((span) => [
      (finding && holds(finding.mentions, span) ? finding : findings.find((each) => holds(each.mentions, span)))?.role,
      ...Object.keys(PARTS).filter((part) => finding && holds(spansOf(finding, part), span)),
    ]);
    const { roles, parts, voices, save } = this.#commands();
    const group = (legend, commands, className = "") => {
      const buttons = commands.map(({ key, label, enabled, pressed, run }) =>
        keyButton(key, label, { className, disabled: !enabled, ariaPressed: pressed, onclick: run }),
      );
      return element("fieldset", { className: "tools" }, ...(legend ? [element("legend", {}, legend)] : []), ...buttons);
    };
    const list = element("ol", { id: "findings" }, ...findings.map((each, place) => this.#row(each, place)));
    redraw($("fields"), [
      group("Select an actor's words, then their role", roles),
      group("Add a selection to this finding", parts),
      group("Its voice", voices),
      group("", save, "final"),
      list,
    ]);
    list.scrollTop = list.children[this.current]?.offsetTop ?? 0;
    this.changed(this);
  }

  #row(finding, place) {
    const actor = this.selection.textOf(finding.anchor);
    const button = (properties, label, change) =>
      element("button", { ...properties, onclick: () => this.#edit(change) }, label);
    const roles = Object.keys(ROLES);
    const nextRole = () => (finding.role = roles[(roles.indexOf(finding.role) + 1) % roles.length]);
    const chips = Object.entries(PARTS).flatMap(([part, [, label]]) =>
      spansOf(finding, part)
        .filter((span) => part !== "mentions" || !(same(span, finding.anchor) || same(span, finding.name)))
        .map((span) => {
          const text = `${label}: ${this.selection.textOf(span)}`;
          return button({ className: "chip", ariaLabel: `Remove ${text}` }, `${text} ×`, () => remove(finding, part, span));
        }),
    );
    return element(
      "li",
      { ariaCurrent: place === this.current },
      element("button", { className: "actor", onclick: () => this.#open(place) }, actor, element("small", {}, ` ${finding.voice}`)),
      button({ className: `chip ${finding.role}`, title: "Change the role" }, ROLES[finding.role][1], nextRole),
      element("button", { className: "chip", ariaLabel: `Remove ${actor}`, onclick: () => this.#discard(place) }, "×"),
      element("div", { className: "row" }, ...chips),
    );
  }
}

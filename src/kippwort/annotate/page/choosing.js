// An item that is judged by choosing among the values of its fields.

import { $, element, keyButton, redraw } from "./dom.js";

export function drawCard({ heading, options, passage, ranking, notes = [] }) {
  const parts = [];
  if (heading) parts.push(element("h2", { dir: "auto" }, heading));
  if (options) parts.push(element("ol", { className: "options" }, ...options.map((text) => element("li", {}, text))));
  if (passage) {
    const pieces = passage.map(([text, marks]) => (marks ? element("mark", { className: marks }, text) : text));
    parts.push(element("p", { className: "passage" }, ...pieces));
  }
  if (ranking) {
    const rows = ranking.map(([rank, text, current]) => element("li", { value: rank, ariaCurrent: current }, text));
    const end = (text) => element("p", { className: "quiet" }, text);
    parts.push(end("↑ more negative"), element("ol", {}, ...rows), end("↓ less negative"));
  }
  for (const [title, lines] of notes) {
    parts.push(element("h3", {}, title), element("ul", {}, ...lines.map((line) => element("li", {}, line))));
  }
  $("card").replaceChildren(...parts);
}

function valuesOf(answer, field) {
  return (answer[field.name] ?? "").split(",").filter(Boolean);
}

export class Choosing {
  constructor({ card, fields, earlier }, { submit, changed }) {
    Object.assign(this, { fields, earlier, submit, changed });
    this.required = fields.filter((field) => !field.optional);
    const optional = fields.filter((field) => field.optional);
    this.draft = Object.fromEntries(optional.map((field) => [field.name, earlier[field.name] ?? ""]));
    drawCard(card);
    this.draw();
  }

  get canUndo() {
    return this.required.some((field) => this.draft[field.name]);
  }

  undo() {
    for (const field of this.required) delete this.draft[field.name];
    this.draw();
  }

  action(key) {
    for (const field of this.openFields()) {
      const choice = field.choices.find((each) => each.key === key);
      if (choice) return () => this.choose(field, choice);
    }
  }

  // The optional fields, and the first required one that has no answer yet.
  openFields() {
    const asked = this.required.find((field) => !this.draft[field.name]);
    return this.fields.filter((field) => field === asked || field.optional);
  }

  isTaken(field, choice) {
    return !field.optional && this.required.some((other) => this.draft[other.name] === choice.value);
  }

  choose(field, choice) {
    if (this.isTaken(field, choice)) return;
    if (field.optional) {
      const before = valuesOf(this.draft, field);
      const kept = field.several ? before.filter((value) => value !== choice.value) : [];
      this.draft[field.name] = (before.includes(choice.value) ? kept : [...kept, choice.value]).join(",");
      return this.draw();
    }
    const answer = { ...this.draft, [field.name]: choice.value };
    if (this.required.every((each) => answer[each.name])) return this.submit(answer);
    this.draft = answer;
    this.draw();
  }

  draw() {
    redraw($("fields"), this.openFields().map((field) => this.drawField(field)));
    this.changed(this);
  }

  drawField(field) {
    const chosen = valuesOf(field.optional ? this.draft : this.earlier, field);
    const shown = field.choices.filter((choice) => choice.key || chosen.includes(choice.value));
    const controls = shown.map((choice) =>
      keyButton(choice.key, choice.label, {
        className: field.optional || field !== this.required.at(-1) ? "" : "final",
        ariaPressed: chosen.includes(choice.value),
        disabled: this.isTaken(field, choice),
        onclick: () => this.choose(field, choice),
      }),
    );
    const others = field.choices.filter((choice) => !shown.includes(choice));
    if (others.length) controls.push(this.drawList(field, others, chosen));
    const className = field.optional ? "optional" : "required";
    return element("fieldset", { className }, element("legend", {}, field.prompt), ...controls);
  }

  // A closed list changes with every arrow key. It must stay until Enter, and counts with whatever it shows.
  drawList(field, others, chosen) {
    const options = [{ value: "", label: "other…" }, ...others].map(({ value, label }) => element("option", { value }, label));
    const list = element("select", { ariaLabel: `More for ${field.name}` }, ...options);
    let byKeys = false;
    list.onpointerdown = () => (byKeys = false);
    list.onkeydown = ({ key }) => (key === "Enter" || key === "Escape" ? this.draw() : (byKeys = true));
    list.onchange = () => {
      this.draft[field.name] = [...chosen, list.value].filter(Boolean).join(",");
      if (!byKeys) this.draw();
    };
    return list;
  }
}

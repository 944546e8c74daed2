// Users' text enters the page only as text nodes.

const $ = (id) => document.getElementById(id);
const SCREENS = ["naming", "judging", "results"];
const PAUSE = 600;
const KEY_SIGNS = { ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

// Kept per tab, so that two people can share a browser.
let annotator = sessionStorage.getItem("annotator");
let order = sessionStorage.getItem("order") ?? "";
let orders = [];
let view = null;
let draft = {};
let busy = false;
let hintTimer = null;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function say(id, text) {
  $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

function open(screen) {
  for (const each of SCREENS) {
    $(each).hidden = each !== screen;
    $(`to-${each}`).ariaPressed = each === screen;
  }
  $("menu").hidden = !view;
  if (screen === "naming") $("name").focus();
}

// One request at a time: a key pressed before the next item shows must not judge an item that nobody saw.
async function ask(action, content, then) {
  if (busy) return;
  busy = true;
  try {
    const response = await fetch(action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ annotator, order, ...content }),
      signal: AbortSignal.timeout(60_000),
    }).catch(() => {
      throw new Error("The server does not answer. Start it again, then repeat your last key.");
    });
    if (!response.ok) {
      const reply = await response.json().catch(() => ({}));
      throw new Error(reply.error ?? `The server refused (${response.status}). Open the address that it printed.`);
    }
    then(await response.json());
    say("error", "");
  } catch (error) {
    say("error", (action === "judge" ? "Not saved. " : "") + error.message);
  } finally {
    busy = false;
  }
}

function show(next) {
  view = next;
  annotator = view.annotator;
  sessionStorage.setItem("annotator", annotator);
  const optional = (view.fields ?? []).filter((field) => field.optional);
  draft = Object.fromEntries(optional.map((field) => [field.name, view.earlier[field.name] ?? ""]));
  $("to-naming").textContent = annotator;
  Object.assign($("progress"), { max: view.total, value: view.done });
  $("count").textContent = `${view.done.toLocaleString("en")} of ${view.total.toLocaleString("en")}`;
  showHint(view.hint);
  say("notice", view.notice);
  say("last", view.last && `Saved: ${shorten(view.last.text)} → ${view.last.answer}`);
  $("undo").disabled = !view.last;
  $("skip").disabled = view.item === null;
  drawOrders();
  drawCard(view.card ?? { heading: "All done", notes: [["Next", ["See the results, or run kippwort annotate export."]]] });
  drawFields();
  open("judging");
}

// The hint that comes with an item is from before the last judgement.
function showHint(hint) {
  say("hint", hint);
  clearTimeout(hintTimer);
  const refresh = () => fetch("hint", { method: "POST" }).then((response) => response.json());
  if (hint) hintTimer = setTimeout(() => refresh().then((fresh) => say("hint", fresh.hint), () => {}), PAUSE);
}

function shorten(text) {
  const characters = [...text];
  return characters.length > 90 ? `${characters.slice(0, 90).join("")}…` : text;
}

function toggleButton(pressed, onclick, ...children) {
  return element("button", { ariaPressed: pressed, onclick }, ...children);
}

function drawOrders() {
  const choose = (name) => {
    sessionStorage.setItem("order", (order = name));
    ask("show", {}, show);
  };
  const buttons = orders.map(([name, label]) => toggleButton(name === view.order, () => choose(name), label));
  $("orders").replaceChildren(...buttons);
}

function drawCard({ heading, options, passage, ranking, notes = [] }) {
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

// The optional fields, and the first required one that has no answer yet.
function openFields() {
  const fields = view.fields ?? [];
  const asked = fields.find((field) => !field.optional && !draft[field.name]);
  return fields.filter((field) => field === asked || field.optional);
}

function isTaken(field, choice) {
  return !field.optional && view.fields.some((other) => !other.optional && draft[other.name] === choice.value);
}

function valuesOf(answer, field) {
  return (answer[field.name] ?? "").split(",").filter(Boolean);
}

function drawFields() {
  $("fields").replaceChildren(...openFields().map(drawField));
}

function drawField(field) {
  const chosen = valuesOf(field.optional ? draft : view.earlier, field);
  const shown = field.choices.filter((choice) => choice.key || chosen.includes(choice.value));
  const controls = shown.map((choice) => {
    const key = choice.key ? [element("kbd", {}, KEY_SIGNS[choice.key] ?? choice.key.toUpperCase()), " "] : [];
    const button = toggleButton(chosen.includes(choice.value), () => choose(field, choice), ...key, choice.label);
    return Object.assign(button, { disabled: isTaken(field, choice) });
  });
  const others = field.choices.filter((choice) => !shown.includes(choice));
  if (others.length) {
    const options = ["other…", ...others.map((choice) => choice.label)].map((label) => element("option", {}, label));
    const onchange = ({ target }) => choose(field, others[target.selectedIndex - 1]);
    controls.push(element("select", { ariaLabel: `More for ${field.name}`, onchange }, ...options));
  }
  const className = field.optional ? "optional" : "required";
  return element("fieldset", { className }, element("legend", {}, field.prompt), ...controls);
}

function choose(field, choice) {
  if (busy || isTaken(field, choice)) return;
  if (field.optional) {
    const before = valuesOf(draft, field);
    const kept = field.several ? before.filter((value) => value !== choice.value) : [];
    draft[field.name] = (before.includes(choice.value) ? kept : [...kept, choice.value]).join(",");
    return drawFields();
  }
  const answer = { ...draft, [field.name]: choice.value };
  if (view.fields.every((each) => each.optional || answer[each.name])) return judge(answer);
  draft = answer;
  drawFields();
}

function judge(answer) {
  if (view.item !== null) ask("judge", { item: view.item, answer }, show);
}

function undo() {
  if (view.fields?.some((field) => !field.optional && draft[field.name])) show(view);
  else if (view.last) ask("undo", { judgement: view.last.id }, show);
}

function table(title, columns, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  const grid = element("table", {}, element("thead", {}, line("th", columns)), body);
  return element("div", { className: "card" }, element("h2", {}, title), grid);
}

function showResults({ figures, disputed, disagreements, skipped }) {
  const number = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
  const link = ({ item, text }) =>
    element("button", { className: "link", onclick: () => ask("show", { item }, show) }, shorten(text));
  const figureRows = figures.map(({ measure, value, low, high, items }) => [
    measure,
    number(value),
    low === null ? "" : `${number(low)} to ${number(high)}`,
    items === null ? "" : number(items),
  ]);
  const parts = [table("Figures", ["Measure", "Value", "95% interval", "Items"], figureRows)];
  if (disputed) {
    const names = [...new Set(disagreements.flatMap(({ answers }) => Object.keys(answers)))].sort();
    const answerOf = (answers, name) => (Object.hasOwn(answers, name) ? answers[name] : "");
    const rows = disagreements.map((each) => [link(each), ...names.map((name) => answerOf(each.answers, name))]);
    const count = disputed > rows.length ? `${rows.length} of ${disputed}` : disputed;
    parts.push(table(`Disagreements (${count})`, ["Item", ...names], rows));
  }
  if (skipped.length) parts.push(table("Skipped by you", ["Item"], skipped.map((each) => [link(each)])));
  $("results").replaceChildren(...parts);
  open("results");
}

function onKey(event) {
  const typing = event.target.matches("input, select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !$("naming").hidden || !view) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const actions = new Map([["r", () => $($("results").hidden ? "to-results" : "to-judging").click()]]);
  if (!$("judging").hidden) {
    actions.set("s", () => judge({})).set("u", undo).set("Backspace", undo);
    for (const field of openFields()) {
      for (const choice of field.choices) actions.set(choice.key, () => choose(field, choice));
    }
  }
  if (actions.has(key)) {
    event.preventDefault();
    actions.get(key)();
  }
}

document.addEventListener("keydown", onKey);
// The second click of a double click would land on the next item.
$("judging").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
$("skip").onclick = () => judge({});
$("undo").onclick = undo;
$("to-judging").onclick = () => ask("show", {}, show);
$("to-results").onclick = () => ask("results", {}, showResults);
$("to-naming").onclick = () => open("naming");
$("naming").onsubmit = (event) => {
  event.preventDefault();
  ask("show", { annotator: $("name").value }, (next) => {
    $("name").value = "";
    $("name").blur();
    show(next);
  });
};

await ask("about", {}, (about) => {
  document.title = `${about.title} · kippwort`;
  for (const part of ["title", "file", "guide"]) $(part).textContent = about[part];
  $("names").append(...about.annotators.map((value) => element("option", { value })));
  orders = about.orders;
});
if (annotator) ask("show", {}, show);
else open("naming");

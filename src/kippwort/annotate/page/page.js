// The screens, the requests and the keys that all tasks share.

import { Choosing, drawCard } from "./choosing.js";
import { $, element, nameOf, say, shorten } from "./dom.js";
import { Marking } from "./marking.js";
import { resultTables } from "./results.js";

const SCREENS = ["naming", "judging", "results"];
const PAUSE = 600;

// Kept per tab, so that two people can share a browser.
let annotator = sessionStorage.getItem("annotator");
let order = sessionStorage.getItem("order") ?? "";
let about = null;
let view = null;
let form = null;
let last = null;
let busy = false;
let undosWaiting = 0;
let hintTimer = null;
// Where the results were scrolled to, while one of their items is open.
let placeInResults = null;

function open(screen) {
  for (const each of SCREENS) {
    $(each).hidden = each !== screen;
    $(`to-${each}`).ariaPressed = each === screen;
  }
  document.body.dataset.screen = screen;
  $("menu").hidden = !view;
  $("steps").hidden = screen === "naming";
  if (screen === "naming") $("name").focus();
}

async function post(action, content) {
  const response = await fetch(action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ annotator, order, ...content }),
    signal: AbortSignal.timeout(60_000),
  }).catch(() => {
    throw new Error("The server does not answer. Start it again, then repeat your last key.");
  });
  if (response.ok) return response.json();
  const reply = await response.json().catch(() => ({}));
  throw new Error(reply.error ?? `The server refused (${response.status}). Open the address that it printed.`);
}

// One request at a time: a key pressed before the next item shows must not judge an item that nobody saw.
async function ask(action, content, then) {
  if (busy) return;
  busy = true;
  let failure = action === "judge" ? "Not saved. " : "";
  try {
    const reply = await post(action, content);
    failure = "";
    await then(reply);
    say("error", "");
  } catch (error) {
    say("error", failure + error.message);
    undosWaiting = 0;
  }
  busy = false;
  while (undosWaiting && !busy) {
    undosWaiting -= 1;
    undo();
  }
}

function draftKey() {
  return JSON.stringify([about.task, annotator, view.item]);
}

function show(next) {
  view = next;
  annotator = view.annotator;
  sessionStorage.setItem("annotator", annotator);
  $("to-naming").textContent = annotator;
  Object.assign($("progress"), { max: view.total, value: view.done });
  $("count").textContent = `${view.done.toLocaleString("en")} of ${view.total.toLocaleString("en")}`;
  $("skip").disabled = view.item === null;
  showHint(view.hint);
  say("notice", view.notice);
  drawOrders();
  open("judging");
  showLast(view.last);
  if (view.item === null) showEnd();
  else form = new (view.card.words ? Marking : Choosing)(view, { submit: judge, changed: offerUndo, draftKey: draftKey() });
  scrollToItem();
}

function showEnd() {
  const next = view.done < view.total ? "Others are judging the last items. Press Judge later to look again." : null;
  drawCard({ heading: "All done", notes: [["Next", [next ?? "See the results, or run kippwort annotate export."]]] });
  $("fields").replaceChildren();
}

function showLast(judgement) {
  last = judgement;
  form = null;
  say("last", last && `Saved: ${nameOf(last.identity)} → ${shorten(last.answer)}`);
  offerUndo(form);
}

function offerUndo(shown) {
  $("undo").disabled = !last && !shown?.canUndo;
}

function scrollToItem() {
  $("card").scrollTop = $("fields").scrollTop = 0;
  const subject = $("card").querySelector("mark.actor, li[aria-current=true]") ?? $("card").querySelector("mark");
  subject?.scrollIntoView({ block: "center" });
  scrollTo(0, 0);
}

// The hint that comes with an item is from before the last judgement.
function showHint(hint) {
  say("hint", hint);
  clearTimeout(hintTimer);
  if (hint) hintTimer = setTimeout(() => post("hint").then((fresh) => say("hint", fresh.hint), () => {}), PAUSE);
}

function drawOrders() {
  const choose = (name) => {
    sessionStorage.setItem("order", (order = name));
    goOn();
  };
  const button = ([name, label]) => element("button", { ariaPressed: name === view.order, onclick: () => choose(name) }, label);
  $("orders").replaceChildren(...about.orders.map(button));
}

function goOn(content = {}) {
  return ask("show", content, (next) => {
    placeInResults = null;
    $("name").value = "";
    $("name").blur();
    show(next);
  });
}

function showResults(results) {
  const visit = (item) =>
    ask("show", { item }, (next) => {
      placeInResults = scrollY;
      show(next);
    });
  $("results").replaceChildren(...resultTables(results, visit));
  showLast(results.last);
  open("results");
  scrollTo(0, placeInResults ?? 0);
}

function judge(answer) {
  if (view.item === null) return;
  ask("judge", { item: view.item, answer }, async (next) => {
    sessionStorage.removeItem(draftKey());
    if (placeInResults === null) return show(next);
    say("notice", next.notice);
    showResults(await post("results"));
  });
}

// Unlike a judgement, an undo that comes early is meant, so it waits for its turn.
function undo() {
  if (busy) undosWaiting += 1;
  else if (form?.canUndo) form.undo();
  else if (last) ask("undo", { judgement: last.id }, showWithdrawn);
}

// Marks take long to make, so those of a withdrawn text come back to be corrected.
function showWithdrawn(next) {
  const isBlank = !Object.keys(next.earlier ?? {}).length;
  show(next.card?.words && isBlank ? { ...next, earlier: last.given } : next);
}

function actionOf({ key, shiftKey, repeat }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  const own = form?.action(plain, shiftKey);
  // Holding a key may move through a text, but never judges twice.
  if (repeat && !(form instanceof Marking && key.startsWith("Arrow"))) return own && (() => {});
  if (own) return () => busy || own();
  if (plain === "r") return () => $($("results").hidden ? "to-results" : "to-judging").click();
  if (plain === "u" || plain === "Backspace") return undo;
  if (plain === "s" && form) return () => judge({});
}

function onKey(event) {
  const isForControl = event.target.matches(event.key === "Enter" ? "input, select, button" : "input, select");
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey || !$("naming").hidden || !view) return;
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
}

// The second click of a double click would land on the next item, and any click during a request on a stale one.
function dropStrayClick(event) {
  const isSecond = event.detail > 1 && event.target.closest(".final");
  if (isSecond || (busy && event.target.closest("#judging"))) event.stopPropagation();
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", dropStrayClick, { capture: true });
// A clicked button must not keep the focus, or Space and Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("button") && $("naming").hidden) {
    event.preventDefault();
    document.activeElement.blur();
  }
});
$("skip").onclick = () => judge({});
$("undo").onclick = undo;
$("to-judging").onclick = () => goOn();
$("to-results").onclick = () => ask("results", {}, showResults);
$("to-naming").onclick = () => open("naming");
$("naming").onsubmit = (event) => {
  event.preventDefault();
  goOn({ annotator: $("name").value });
};

await ask("about", {}, (reply) => {
  about = reply;
  document.title = `${about.title} · kippwort`;
  for (const part of ["title", "file", "guide"]) $(part).textContent = about[part];
  $("names").append(...about.annotators.map((value) => element("option", { value })));
});
if (annotator && about) goOn();
else open("naming");

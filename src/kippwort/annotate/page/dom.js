// Users' text enters the page only as text nodes.

const KEY_SIGNS = { ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→", Enter: "↵" };
const LONGEST_LINE = 90;

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function say(id, text) {
  $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

export function keyButton(key, label, properties) {
  const sign = key ? [element("kbd", {}, KEY_SIGNS[key] ?? key.toUpperCase()), " "] : [];
  return element("button", properties, ...sign, label);
}

export function shorten(text) {
  const characters = [...text];
  return characters.length > LONGEST_LINE ? `${characters.slice(0, LONGEST_LINE).join("")}…` : text;
}

// An item in one line. The server sorts the columns, which puts a finding before its text.
export function nameOf(identity) {
  return Object.values(identity).map(shorten).join(" ");
}

// Someone who has tabbed to a control keeps their place.
export function redraw(parent, children) {
  const controls = () => [...parent.querySelectorAll("button")];
  const place = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  controls()[place]?.focus();
}

// The figures of a task, and the items that are disputed or skipped.

import { element, nameOf } from "./dom.js";

function table(title, columns, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  const grid = element("table", {}, element("thead", {}, line("th", columns)), body);
  return element("div", { className: "card" }, element("h2", {}, title), grid);
}

export function resultTables({ figures, disputed, disagreements, skipped }, visit) {
  const number = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
  const link = ({ item, identity }) =>
    element("button", { className: "link", onclick: () => visit(item) }, nameOf(identity));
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
  return parts;
}

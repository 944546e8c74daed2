// Saving a table of the page as CSV.

const TALLY_COLUMNS = ["texts", "out_of", "share", "share_low", "share_high", "strength", "correction"];

function tallyCells(tally) {
  const rounded = (value) => Number(value.toFixed(4));
  const shares = tally.estimate.map((each) => (tally.mentions ? rounded(each) : ""));
  return [tally.texts, tally.mentions || "", ...shares, tally.texts ? rounded(tally.strength) : "", tally.isCorrected ? "corrected" : "uncorrected"];
}

/** Text that a spreadsheet would run as a formula gets an apostrophe. */
const csvCell = (cell) => (typeof cell === "string" ? `"${cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'").replaceAll('"', '""')}"` : cell);

/** `rows` gives, for each row, the values of `columns` and then a tally. */
function downloadButton(name, columns, rows) {
  const onclick = () => {
    const lines = [
      [...columns, ...TALLY_COLUMNS, "filters", "made_with"],
      ...rows().map((cells) => [...cells.slice(0, -1), ...tallyCells(cells.at(-1)), filterSummary, data.madeWith]),
    ];
    const csv = `\ufeff${lines.map((cells) => cells.map(csvCell).join(",")).join("\r\n")}\r\n`;
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    element("a", { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return element("button", { class: "more download", type: "button", onclick }, t.download);
}

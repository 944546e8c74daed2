// The form of filters, and its copy in the address, which a reload or a bookmark keeps.

const form = document.getElementById("filters");
const controls = [...form.elements].filter((control) => control.name);
const isChanged = (control) => (control.options ? control.selectedIndex > 0 : control.value !== "");
let filterSummary = "";

function offer(name, choices) {
  const select = form.elements[name];
  for (const [value, choice] of choices) select.append(element("option", { value }, choice));
  select.parentElement.hidden = choices.length < 2;
}

function setUpFilters(draw) {
  document.getElementById("by").append(groupHeading);
  offer("group", data.by ? data.groups.map((_, group) => [group, groupName(group)]) : []);
  for (const end of ["from", "to"]) offer(end, [...periodNames.entries()]);
  offer("confidence", data.hasConfidence ? [50, 60, 70, 80, 90].map((least) => [least, `≥ ${percent(least / 100)}`]) : []);
  if (!actors.some((actor) => actor.watched)) form.querySelector("[value=watched]").remove();
  const redraw = () => {
    const shown = controls.filter((control) => control.name === "stance" || isChanged(control));
    filterSummary = shown.map((control) => `${control.labels[0].firstChild.textContent}: ${control.selectedOptions?.[0].text ?? control.value}`).join("; ");
    draw(new Filter(form.elements));
  };
  const change = () => {
    saveFilters();
    redraw();
  };
  form.oninput = change;
  form.onreset = () => void setTimeout(change);
  form.onsubmit = (event) => event.preventDefault();
  window.onhashchange = () => {
    restoreFilters();
    redraw();
  };
  window.onhashchange();
}

function saveFilters() {
  // Inside a notebook the page has no address of its own.
  if (location.protocol === "about:") return;
  const changed = controls.filter(isChanged).map((control) => [control.name, control.value]);
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
}

function restoreFilters() {
  const saved = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) {
    control.value = saved.get(control.name) ?? "";
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
}

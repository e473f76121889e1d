// The few things that forms and links cannot do alone.

import { sendInBackground } from "./forms.js";
import { keepMarks } from "./marks.js";

sendInBackground();
document.querySelectorAll("form[data-marks]").forEach(keepMarks);
document.querySelector('[data-do="back"]')?.addEventListener("click", () => history.back());

// A page that the browser kept for Back would show an old notice and old statuses.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A result is hidden as soon as the fields that gave it are changed.
for (const fields of document.querySelectorAll("[data-outdates]")) {
  fields.addEventListener("input", () => document.getElementById(fields.dataset.outdates)?.classList.add("outdated"));
}

// A narrow table is drawn as cards, in which each cell needs its column's name.
for (const cell of document.querySelectorAll("thead ~ tbody td")) {
  const heading = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
  const filled = cell.children.length > 0 || cell.textContent.trim() !== "";
  if (filled && !heading.querySelector(".unseen")) cell.dataset.label = heading.textContent;
}

document.querySelector(".who")?.addEventListener("sent", () => sessionStorage.clear());

// A sign-in link fills the key in, and leaves it to the user to go on.
const keyField = document.getElementById("key");
const linkedKey = new URLSearchParams(location.hash.slice(1)).get("key");
if (keyField && linkedKey) {
  keyField.value = linkedKey;
  history.replaceState(null, "", location.pathname + location.search);
}

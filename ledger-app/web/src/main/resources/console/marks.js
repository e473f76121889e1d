// Keeps a form's marks in this tab until they are recorded, across its pages and whatever is opened meanwhile.
// Only ids are stored, and no text.

export function keepMarks(form) {
  const storageKey = form.dataset.marks;
  const marks = new Map(JSON.parse(sessionStorage.getItem(storageKey)));
  const inputs = [...form.querySelectorAll('[type="radio"], [type="checkbox"]')];
  const names = new Set(inputs.map((input) => input.name));
  const elsewhere = () => [...marks].filter(([name]) => !names.has(name));
  const discard = form.querySelector('[data-do="discard-marks"]');

  const update = () => {
    sessionStorage.setItem(storageKey, JSON.stringify([...marks]));
    for (const input of inputs) input.checked = input.value === (marks.get(input.name) ?? "");
    const unseen = elsewhere().length;
    form.querySelector("output").textContent = marks.size === 0 ? "" : `${marks.size} marked${unseen ? `, ${unseen} not on this page` : ""}`;
    discard.hidden = marks.size === 0;
  };

  form.addEventListener("change", ({ target }) => {
    if (target.checked && target.value) marks.set(target.name, target.value);
    else marks.delete(target.name);
    update();
  });
  form.querySelector('[data-do="clear-rest"]')?.addEventListener("click", () => {
    names.forEach((name) => marks.set(name, marks.get(name) ?? "clear"));
    update();
  });
  discard.addEventListener("click", () => {
    marks.clear();
    update();
  });
  form.addEventListener("formdata", ({ formData }) => elsewhere().forEach(([name, mark]) => formData.append(name, mark)));
  form.addEventListener("sent", () => sessionStorage.removeItem(storageKey));
  update();
}

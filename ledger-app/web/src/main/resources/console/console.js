// The few things that forms and links cannot do alone.

const actions = {
  back: () => history.back(),
  "clear-rest": (button) => {
    for (const undecided of button.form.querySelectorAll('.verdict [value=""]:checked')) {
      undecided.closest(".verdict").querySelector('[value="clear"]').checked = true;
    }
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  actions[button?.dataset.do]?.(button);
});

const problem = document.getElementById("problem");
document.addEventListener("htmx:beforeRequest", () => problem.replaceChildren());
document.addEventListener("htmx:sendError", () => {
  const notice = document.createElement("p");
  notice.className = "notice bad";
  notice.textContent = "The server did not answer, so the outcome is unknown. It is safe to try again.";
  problem.replaceChildren(notice);
  problem.scrollIntoView();
});

// A sign-in link fills the key in, and leaves it to the user to go on.
const keyField = document.getElementById("key");
const linkedKey = new URLSearchParams(location.hash.slice(1)).get("key");
if (keyField && linkedKey) {
  keyField.value = linkedKey;
  history.replaceState(null, "", location.pathname + location.search);
}

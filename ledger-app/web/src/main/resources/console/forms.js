// Sends forms in the background, so that a refusal or a lost reply leaves the page as it was filled in.

const UNANSWERED = "The server did not answer, so the outcome is unknown. Load the page in another tab to see, or try again.";

/** Gives the reply if it is the console's own and no refusal. Otherwise it says why above the page, and gives nothing. */
export async function ask(address, options) {
  const problem = document.getElementById("problem");
  problem.replaceChildren();
  let notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: UNANSWERED });
  try {
    const reply = await fetch(address, { ...options, headers: { "Console-Script": "1" }, redirect: "error" });
    if (reply.status === 401) return location.reload();
    if (reply.status === 204 || (reply.ok && reply.headers.get("Content-Type") === "application/json")) return reply;
    notice = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("refusal") ?? notice;
  } catch {
    // The notice says so.
  }
  document.getElementById("notice")?.remove();
  problem.replaceChildren(notice);
  problem.scrollIntoView();
}

/** A form that went through gets the event `sent`, and its next page is then loaded whole. */
export function sendInBackground() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.method !== "post" || "plain" in form.dataset) return;
    event.preventDefault();
    if (document.body.ariaBusy) return;
    document.body.ariaBusy = "true";
    const body = new URLSearchParams(new FormData(form, event.submitter));
    const reply = await ask(form.getAttribute("action"), { method: "POST", body });
    if (reply) {
      form.dispatchEvent(new Event("sent"));
      location.assign(reply.headers.get("Location"));
    } else {
      document.body.ariaBusy = null;
    }
  });
}

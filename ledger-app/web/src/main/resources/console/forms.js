// Sends forms in the background, so that a refusal or a lost reply leaves the page as it was filled in.

const UNANSWERED = "The server did not answer, so the outcome is unknown. Load the page in another tab to see, or try again.";

/** For what is shown once, such as a secret: it has no address, so neither Back nor a reload brings it again. */
function showReply(main) {
  document.getElementById("main").replaceChildren(main);
  main.focus();
}

/** Gives the console's reply, or shows it and gives nothing: a refusal above the page, and a one-time page in its place. */
export async function ask(address, options) {
  const problem = document.getElementById("problem");
  problem.replaceChildren();
  let notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: UNANSWERED });
  try {
    const reply = await fetch(address, { ...options, headers: { "Console-Script": "1" }, redirect: "error" });
    if (reply.status === 401) return location.reload();
    if (reply.status === 204 || (reply.ok && reply.headers.get("Content-Type") === "application/json")) return reply;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (page.getElementById("reply")) return showReply(page.getElementById("reply"));
    notice = page.getElementById("refusal") ?? notice;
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

// Sends the page's form as JSON, then goes where the visitor was heading.

import { post } from "../lib/server.js";

const form = document.querySelector("form");
const problem = form.querySelector("[role=alert]");

/** The page that was asked for, if it is ours and open to this login. A dealer has only one. */
function destination(home) {
  const asked = new URLSearchParams(location.search).get("next");
  if (home !== "/pit" || !asked?.startsWith("/")) return home;
  const link = Object.assign(document.createElement("a"), { href: asked });
  return link.origin === location.origin ? link.href : home;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const { home } = await post(form.action, Object.fromEntries(new FormData(form)));
    location.assign(destination(home));
  } catch (refusal) {
    problem.textContent = refusal.message;
    problem.hidden = false;
  }
});

for (const key of form.querySelectorAll("[data-digit]")) {
  key.addEventListener("click", () => (form.elements.code.value += key.dataset.digit));
}

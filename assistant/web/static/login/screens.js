// A supervisor pairs and unpairs the tables' screens.

import { toast } from "../lib/dom.js";
import { post, request } from "../lib/server.js";

const actions = {
  async code(url, panel) {
    const { code } = await post(url);
    panel.querySelector(".code").textContent = `${code.slice(0, 4)} ${code.slice(4)}`;
    panel.querySelector("[role=status]").hidden = false;
  },
  async here(url) {
    const { home } = await post("/pair", await post(url));
    location.assign(home);
  },
  async unpair(url) {
    await request("DELETE", url);
    location.reload();
  },
};

for (const button of document.querySelectorAll("[data-action]")) {
  const panel = button.closest("[data-table]");
  const url = `/api/tables/${panel.dataset.table}/pairing`;
  button.addEventListener("click", () =>
    actions[button.dataset.action](url, panel).catch((refusal) => toast(refusal.message)),
  );
}

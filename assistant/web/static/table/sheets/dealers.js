// Who is dealing, and for how long. Rounds are booked to that name.

import { h, pageData } from "../../lib/dom.js";
import { get } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { minutesSince } from "../clock.js";
import { complain, send } from "../commands.js";
import { button, digitFor, link } from "../controls.js";
import { api, byCode, completed, screen } from "../screen.js";
import { openSheet, sendAndClose } from "../sheet.js";

const BADGES = ["1", "2", "3", "4"]; // Stand in for names until some are known.
const MOST_REMEMBERED = 12;

let signedIn = null; // The dealer whose own login this screen has. A paired screen or a supervisor's has none.

const lineFor = (name) => completed(byCode(screen.view.table_state.actions, "dealer"), { name });

async function listDealers() {
  const { dealers } = await get(`${api}/dealers`);
  signedIn = dealers.find((name) => name === document.body.dataset.holder) ?? null;
  return dealers;
}

export async function findWhoIsSignedIn() {
  if (document.body.dataset.holder && !pageData.supervisor) await listDealers();
}

export function dealerButton({ table_state: { dealer }, dealer_since }) {
  const minutes = dealer_since && minutesSince(dealer_since);
  const time = { hours: Math.floor(minutes / 60), minutes: `${minutes % 60}`.padStart(minutes < 60 ? 1 : 2, "0") };
  const turn = dealer_since && h("small.turn-time", t(minutes < 60 ? "turn.minutes" : "turn.hours", time));
  return button([h("span.name", dealer ?? t("menu.no_dealer")), turn], openDealers, { id: "dealer", style: ["quiet", "dealer-name"] });
}

/** It stays in the bar for as long as rounds go to someone other than the dealer who is signed in. */
export function takeOverButton({ table_state }) {
  if (!signedIn || signedIn === table_state.dealer) return null;
  const label = h("span.state", t("turn.take_over", { name: signedIn }));
  return button(label, () => send(lineFor(signedIn)), { id: "take-over", style: "waiting" });
}

export async function openDealers() {
  const dealers = (await listDealers().catch(complain)) ?? [];
  const remembered = JSON.parse(localStorage.getItem("dealers") ?? "[]");
  const names = [...new Set([...dealers, ...remembered])].sort();

  function handTo(name) {
    localStorage.setItem("dealers", JSON.stringify([...new Set([name, ...remembered])].slice(0, MOST_REMEMBERED)));
    sendAndClose(lineFor(name));
  }

  function choose(name) {
    if (!name) return;
    if (signedIn && name !== signedIn) askFirst(name, handTo);
    else handTo(name);
  }

  const choice = (name, index) =>
    button(name, () => choose(name), {
      key: digitFor(index),
      id: name,
      "aria-pressed": `${name === screen.view.table_state.dealer}`,
    });
  const badges = dealers.length ? [] : BADGES.map((badge) => `${t("menu.no_dealer")} ${badge}`);
  const typed = () => document.getElementById("dealer-name").value.replaceAll("#", "").trim();
  openSheet(() => ({
    title: t("menu.dealer"),
    beside: dealers.length > 0 && link(t("turn.sign_in"), "/login", { key: "+", style: "quiet" }),
    body: [
      h("div.choices", [...new Set([...names, ...badges])].map(choice)),
      h(
        "div.row.typed-in",
        h("label.field", h("span", t("menu.other_name")), h("input", { id: "dealer-name", maxlength: 40, autocomplete: "off" })),
        button(t("ok"), () => choose(typed()), { key: "Enter" }),
      ),
    ],
  }));
}

function askFirst(name, handTo) {
  openSheet(() => ({
    title: t("menu.dealer"),
    body: [
      h("p.notice", t("turn.signed_in", { signed_in: signedIn, name })),
      h(
        "div.choices",
        link(t("turn.sign_in"), "/login", { key: "Enter", style: "primary" }),
        button(t("turn.book_anyway", { name }), () => handTo(name), { key: "+" }),
      ),
    ],
  }));
}

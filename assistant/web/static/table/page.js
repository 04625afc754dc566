// What the display and the supervisor's page of stakes share: following the table, and taking presses.

import { follow } from "../lib/server.js";
import { money, t } from "../lib/words.js";
import { isBehind, noteConnection, noteView, whenForbidden } from "./commands.js";
import { listen, noteMeanings } from "./input.js";
import { api, screen } from "./screen.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { authorise } from "./sheets/authorise.js";
import { followTable } from "./stakes/entry.js";

/** A supervisor must see what a PIN would approve. */
function whyForbidden(line, refusal) {
  const [, box, amount] = line.match(/\b(?:stake|amount) (\d)\b.* ([\d.]+)$/) ?? [];
  if (!box) return refusal.cause === "needs_supervisor" ? t("refused.needs_pin") : refusal.message;
  return t("refused.raise_needs_pin", { box, amount: money(amount, screen.view.rules.currency) });
}

/** `draw` gets each view, and the one before it. `onConnected` is called whenever the server is found. */
export function run(draw, onConnected = () => {}) {
  function show(view, expected) {
    const before = screen.view;
    screen.view = view;
    if (before && before !== view) followTable(before, view, expected);
    draw(view, before);
    redrawSheet();
    noteMeanings(expected);
    Object.assign(document.body.dataset, { seq: view.seq, state: view.table_state.state });
  }

  function onView(view) {
    show(view, isBehind());
    noteView(view);
  }

  function onConnection(online) {
    screen.online = online;
    noteConnection();
    if (online) onConnected();
    else closeSheet();
  }

  screen.redraw = () => show(screen.view, true);
  whenForbidden((line, refusal, summary) => {
    const { round } = screen.view;
    const stillWanted = () => summary || screen.view.round === round;
    authorise(summary ?? whyForbidden(line, refusal), line, { then: closeSheet, stillWanted });
  });
  listen();
  follow(`${api}/stream`, { view: onView }, onConnection);
}

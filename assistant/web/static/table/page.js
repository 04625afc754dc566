// What the display and the supervisor's page of stakes share: following the table, and taking presses.

import { follow } from "../lib/server.js";
import { t } from "../lib/words.js";
import { isBehind, noteConnection, noteView, whenForbidden } from "./commands.js";
import { listen, noteMeanings } from "./input.js";
import { api, screen } from "./screen.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { authorise } from "./sheets/authorise.js";

/** `draw` gets each view, and the one before it. */
export function run(draw) {
  function show(view, expected) {
    const before = screen.view;
    screen.view = view;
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
    if (!online) closeSheet();
  }

  screen.redraw = () => show(screen.view, true);
  whenForbidden((line) => {
    const { round } = screen.view;
    authorise(t("refused.needs_pin"), line, { then: closeSheet, stillWanted: () => screen.view.round === round });
  });
  listen();
  follow(`${api}/stream`, { view: onView }, onConnection);
}

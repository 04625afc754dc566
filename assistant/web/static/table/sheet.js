// The one dialog. It is redrawn with every view, since play goes on behind it.

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button } from "./controls.js";
import { screen } from "./screen.js";

const dialog = document.getElementById("sheet");

let current = null;

/** `draw` returns `{ title, beside, body, next }`, or nothing once its subject has gone. `next` is `[label, open]`. */
export function openSheet(draw) {
  current = draw;
  dialog.replaceChildren();
  if (!dialog.open) dialog.showModal();
  redrawSheet();
  dialog.focus();
}

export const closeSheet = () => dialog.close();

export function redrawSheet() {
  if (!dialog.open) return;
  const sheet = current();
  if (!sheet) return closeSheet();
  const { title, beside, body, next } = sheet;
  fill(
    dialog,
    h("div.sheet-body", body),
    // After the body, so that a button there with the same key comes first.
    h(
      "div.sheet-head",
      h("h2", { id: "sheet-title" }, title),
      beside,
      next && button(next[0], next[1], { key: ".", style: "quiet" }),
      button(t("close"), closeSheet, { key: "-", style: "quiet" }),
    ),
  );
}

export function sendAndClose(line, summary) {
  closeSheet();
  send(line, summary);
}

/**
 * What the hand and box sheets work on: a round's `view()`, and how to `act` on it. This is the round on
 * the felt. Its view is null once another has opened, where the same card numbers mean other cards.
 */
export function liveRound() {
  const { round } = screen.view;
  return { view: () => (screen.view.round === round ? screen.view : null), act: sendAndClose };
}

export const section = (title, ...content) => h("div.section", h("h3.eyebrow", title), content);

// The cards shown so far, each under the name that it will be taught by. A touch changes the name.

import { card, cardName } from "../lib/card.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { bench, jpeg } from "./bench.js";

export const FACES = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

const dialog = document.getElementById("namer");

/** `rename(shown, name)` is called with a face, or with null to leave the card out. `disputed` cards are marked. */
export function board(cards, rename, disputed) {
  const picture = (shown) =>
    h(
      "button.shown",
      {
        class: disputed.includes(shown) && "disputed",
        onclick: () => ask(shown, rename),
        disabled: Boolean(bench.busy),
        "aria-label": cardName(shown.name ?? "?"),
      },
      h("img", { src: jpeg(shown.picture), alt: "" }),
    );
  const slot = (face) => {
    const named = cards.filter((shown) => shown.name === face);
    const state = ["empty", "one"][named.length] ?? "several";
    return h("div.slot", { class: state, "data-id": face }, card(face), named.map(picture));
  };
  const nameless = cards.filter((shown) => !shown.name);
  return h(
    "section.panel.stack",
    { "aria-label": t("deck.board") },
    h("div.board", FACES.map(slot)),
    nameless.length > 0 && [h("p.warn", t("deck.nameless")), h("div.board", nameless.map(picture))],
  );
}

function ask(shown, rename) {
  const answer = (name) => () => {
    dialog.close();
    rename(shown, name);
  };
  const choice = (face) =>
    h("button.choice", { onclick: answer(face), "aria-pressed": String(face === shown.name) }, card(face));
  fill(
    dialog,
    h("h2", t("deck.which")),
    h("div.naming", h("img", { src: jpeg(shown.picture), alt: "" }), h("div.board", FACES.map(choice))),
    h(
      "div.row",
      h("button.button", { onclick: answer(null) }, t("deck.leave_out")),
      h("button.button.quiet", { onclick: () => dialog.close() }, t("cancel")),
    ),
  );
  dialog.showModal();
}

// A button for each box and for the dealer. A box's digit is its own, and the dealer's is 0.

import { h } from "../../lib/dom.js";
import { DEALER } from "../../lib/holds.js";
import { t } from "../../lib/words.js";
import { button } from "../controls.js";
import { face } from "../labels.js";
import { openSheet } from "../sheet.js";

/** `then` gets a place, as `{box, hand}`. Where a box has several hands to choose from, it asks which. */
export function handChoices(round, then, { keyed = true, except, more } = {}) {
  function one(box, label, attributes) {
    const count = Math.max(1, round.view().boxes[box - 1]?.hands.length ?? 0);
    const places = Array.from({ length: count }, (_, index) => ({ box, hand: index + 1 })).filter(
      ({ hand }) => box !== except?.box || hand !== except.hand,
    );
    const press = () => (places.length > 1 ? askWhich(round, places, then) : then(places[0]));
    return button(label, places.length > 0 && press, { key: keyed && `${box}`, ...attributes });
  }
  return h(
    "div.box-row",
    round.view().boxes.map(({ box }) => one(box, `${box}`, { "aria-label": t("box", { box }) })),
    one(DEALER, t("dealer"), { style: "named" }),
    more,
  );
}

function askWhich(round, places, then) {
  openSheet(() => {
    const hands = round.view()?.boxes[places[0].box - 1].hands ?? [];
    const one = (place) => {
      const cards = hands[place.hand - 1]?.cards.map((card) => face(card.face));
      const attributes = { key: `${place.hand}`, "aria-label": t("slip.hand", place) };
      return cards && button(h("span.cards", cards), () => then(place), attributes);
    };
    return hands.length > 0 && { title: t("correction.which_hand"), body: h("div.box-row", places.map(one)) };
  });
}

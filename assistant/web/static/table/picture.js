// A story as a small picture: the hands in which it differs from the others, each with its total.

import { h } from "../lib/dom.js";
import { DEALER } from "../lib/holds.js";
import { t } from "../lib/words.js";
import { face, total } from "./labels.js";

/** `shown` is the picture of what the screen shows now, if known. Boxes that are the same there are dimmed. */
export function picture(boxes, shown) {
  const same = (index) => boxes !== shown && JSON.stringify(boxes[index]) === JSON.stringify(shown?.[index]);
  return h(
    "span.picture",
    boxes.map(({ box, hands }, index) =>
      h(
        "span.pictured-box",
        { "data-id": box, class: same(index) && "same" },
        hands.map((each, nth) => hand(each, nth === 0 && h("span.whose", box === DEALER ? t("dealer") : box))),
      ),
    ),
  );
}

function hand({ cards, total: points, doubled, surrendered, turn }, whose) {
  const marks = [doubled && "×2", surrendered && t("hand.surrendered"), turn && t("hand.turn")].filter(Boolean);
  return h(
    "span.pictured-hand",
    h("span.points", whose, cards.length ? total({ total: points }) : "–", marks.length > 0 && h("i", marks.join(" "))),
    h("span.faces", cards.map(face)),
  );
}

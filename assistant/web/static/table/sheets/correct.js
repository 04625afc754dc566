// The keypad's way to a hand, which is the same whatever else the screen is asking.
// From here "." leads on to the boxes' stakes, and then to the menu.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button } from "../controls.js";
import { insuranceOf } from "../insurance.js";
import { face, placeName, placeOf } from "../labels.js";
import { SPARE, cardsOf, screen, troublesOf } from "../screen.js";
import { liveRound, openSheet } from "../sheet.js";
import { openAttention } from "./attention.js";
import { openBoxes, openInsurance } from "./boxes.js";
import { HIDDEN, openHand } from "./hand.js";
import { handChoices } from "./hand_choices.js";

export function openCorrection() {
  if (cardsOf(screen.view).length === 0) return openBoxes(otherWays); // Only the stakes can be wrong.
  const round = liveRound();
  const spare = () =>
    round.view().spare.length > 0 && button(t("spare"), () => openHand({ box: SPARE }), { key: "8", style: "named" });
  openSheet(
    () =>
      round.view() && {
        title: t("correction.which_hand"),
        beside: otherWays(),
        next: [t("keys.boxes"), () => openBoxes()],
        body: [handChoices(round, openHand, { more: spare() }), lastCard(round.view())],
      },
  );
}

function otherWays() {
  const { view } = screen;
  const count = view.questions.length + troublesOf(view).length;
  return [
    count > 0 && button(`${t("attention.title")} (${count})`, openAttention, { key: "9", id: "attention" }),
    view.boxes.some(insuranceOf) && button(t("wager.insurance"), openInsurance, { key: "/", id: "insurance" }),
  ];
}

/** The card that is most often wrong needs no key to say which hand holds it. */
function lastCard(view) {
  const inView = cardsOf(view).filter((card) => card.face !== HIDDEN);
  const card = inView.toSorted((one, other) => one.number - other.number).at(-1);
  if (!card) return null;
  const way = (row, key) => button(t(`correction.${row}`), () => openHand(card.place, card.number, row), { key });
  const title = t("correction.last", { place: placeName(placeOf(view, card.place)) });
  return h("div.held", h("h3.eyebrow", title), face(card.face), way("change", "*"), way("give", "+"));
}

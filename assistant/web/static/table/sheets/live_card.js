// Opens the card sheet on the round in play. From there, unlike from a ruling, "." leads on to the boxes.

import { t } from "../../lib/words.js";
import { cardsOf, screen } from "../screen.js";
import { liveRound } from "../sheet.js";
import { openBoxes } from "./boxes.js";
import { openCard } from "./card.js";

export const openLiveCard = (number) => openCard(liveRound(), number, [t("keys.boxes"), openBoxes]);

/** With no card on the felt, only the boxes can need correcting. */
export function openLastCard() {
  const last = cardsOf(screen.view).at(-1);
  if (last) openLiveCard(last.number);
  else openBoxes();
}

// The keypad's way to a hand. From here "." leads on to the boxes' stakes, and then to the menu.

import { t } from "../../lib/words.js";
import { button } from "../controls.js";
import { SPARE, cardsOf, screen } from "../screen.js";
import { liveRound, openSheet } from "../sheet.js";
import { openBoxes } from "./boxes.js";
import { openHand } from "./hand.js";
import { handChoices } from "./hand_choices.js";

export function openCorrection() {
  if (cardsOf(screen.view).length === 0) return openBoxes(); // Only the stakes can be wrong.
  const round = liveRound();
  const spare = () =>
    round.view().spare.length > 0 && button(t("spare"), () => openHand({ box: SPARE }), { key: "8", style: "named" });
  openSheet(
    () =>
      round.view() && {
        title: t("correction.which_hand"),
        next: [t("keys.boxes"), openBoxes],
        body: handChoices(round, openHand, { more: spare() }),
      },
  );
}

// A box's wagers as buttons, each above the amounts that it is likely to take.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { cash, wagerLabel } from "../labels.js";
import { amountButtons } from "./amounts.js";
import { boxesHavePlayed, choose, idOf, isKeyable, isTarget } from "./entry.js";

export const ALL_ROWS = 3;
const PER_ROW = 3;

export function wagerButton(view, wager, ...heading) {
  const { stake, confirmed, empty } = wager;
  return h(
    "button.keyable",
    {
      type: "button",
      "data-id": idOf(wager),
      "aria-pressed": `${isTarget(view, wager)}`,
      disabled: !isKeyable(view, wager),
      onclick: () => choose(wager),
      class: !confirmed && !empty && "unconfirmed",
    },
    heading,
    h("span.marks", empty ? t("stakes.empty") : wagerLabel(wager)),
    !empty && h("span.stake", stake === null ? "?" : cash(stake)),
  );
}

/**
 * One row holds the wager's last three amounts, and three rows the presets as well. `rowsFor` says how many a
 * wager has. A touch here turns the row of amounts to the next wager whose presets are not already in reach.
 */
export function amountsUnder(view, wager, rowsFor) {
  if (wager.empty || boxesHavePlayed(view) || !isKeyable(view, wager)) return null;
  const amounts = amountButtons(view, wager, PER_ROW * rowsFor(wager), (other) => rowsFor(other) < ALL_ROWS);
  return h("div.ladder", { role: "group", "aria-label": t("stakes.amounts", { wager: wagerLabel(wager) }) }, amounts);
}

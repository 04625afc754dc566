// The two rows for keying a stake: the amounts that take one touch, and the house's chips, which add up.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, chip, digitFor } from "../controls.js";
import { cash, inMinorUnits, wagerTitle } from "../labels.js";
import { screen } from "../screen.js";
import { closeSheet, liveRound } from "../sheet.js";
import { openAmount } from "../sheets/amount.js";
import { openBox } from "../sheets/box.js";
import { amountButtons } from "./amounts.js";
import { count, give, hasNext, keyableNow, keypadStakes, keysAllStakes, next, sum, target } from "./entry.js";

const MOST_OFFERED = 10;
const MOST_CHIPS = 10; // One for each digit.

export function offerRow(view) {
  const wager = target(view);
  if (!wager) return null;
  const withChips = keysAllStakes(view);
  const shown = sum() || (!wager.why && wager.stake);
  const which = wager.why === "insurance" ? "main" : "which";
  const question = wager.on_record === false ? "any" : wager.why || withChips ? which : "optional";
  return [
    h(
      "p.keying",
      { role: "status" },
      h("span.whose-stake", wagerTitle(wager)),
      h("b", { class: !sum() && !wager.confirmed && "unconfirmed" }, shown ? cash(shown) : t(`stakes.${question}`)),
    ),
    h("div.amounts", amountButtons(view, wager, MOST_OFFERED)),
    withChips && !wager.why
      ? button(t("stakes.more"), () => openBox(liveRound(), wager.box, wager), { id: "more", style: "quiet" })
      : button(t("amount.other"), () => typeAmount(wager), { id: "other", style: "quiet" }),
  ];
}

export function typeAmount(wager) {
  const { round } = screen.view;
  const now = () => keyableNow(screen.view, wager, round ?? screen.view.round);
  const typed = (amount) => {
    closeSheet();
    give(now(), inMinorUnits(amount));
  };
  openAmount(wagerTitle(wager), typed, { stillWanted: now });
}

export function chipRow(view) {
  if (!keysAllStakes(view)) return null;
  const wager = target(view);
  const keyed = keypadStakes(view);
  const values = view.chips.filter((value) => value <= view.max_bet).toReversed().slice(0, MOST_CHIPS);
  const add = (value, index) =>
    button(chip(value), wager && (() => count(sum() + value)), {
      key: keyed && digitFor(index),
      id: value,
      "aria-label": t("stakes.chip", { amount: cash(value) }),
      "data-means": "chip",
      "data-typing": true,
    });
  const last = wager?.stake ?? wager?.recent[0];
  const doubled = () => (sum() ? count(2 * sum()) : give(wager, 2 * last));
  const tool = (name, press, key) => button(t(`stakes.${name}`), press, { key: keyed && key, id: name, style: "tool" });
  return [
    h("div.tray", { role: "group", "aria-label": t("stakes.chips") }, values.map(add)),
    tool("clear", sum() > 0 && (() => count(0)), sum() > 0 && "-"),
    tool("same", last && (() => give(wager, last)), "/"),
    tool("twice", wager && (sum() || last) && doubled, "*"),
    tool("next", hasNext(view) && next, "+"),
  ];
}

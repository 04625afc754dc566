// The amounts that give a wager its stake in one touch.

import { button } from "../controls.js";
import { figure } from "../labels.js";
import { give, idOf } from "./entry.js";

const SMALLEST_SIDE_BET = 100;

/** So many buttons. The presets keep their places, but the wager's last amounts displace the largest. */
export function amountButtons({ presets, chips }, wager, count, comesFirst) {
  const { bet, recent, stake } = wager;
  const small = bet ? chips.filter((each) => each >= SMALLEST_SIDE_BET && each < presets[0]).toReversed() : [];
  const usual = [...small, ...presets];
  const kept = [...new Set([...recent, stake, ...usual].filter(Boolean))].slice(0, count);
  const one = (amount) =>
    button(figure(amount), () => give(wager, amount, comesFirst), {
      id: `${idOf(wager)} ${amount}`,
      style: ["usual", recent.includes(amount) && "lately", amount === stake && "current"],
    });
  return [...new Set([...usual, ...kept])].filter((amount) => kept.includes(amount)).map(one);
}

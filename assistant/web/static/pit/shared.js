// What the floor and the dispute page both show: names, cards and amounts.

import { card } from "../lib/card.js";
import { money, number, t } from "../lib/words.js";

export const tableName = ({ id, name }) => (name && name !== id ? name : t("table", { table: id }));

/** The game writes a hidden card as "??", and some ten-value as "X*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

export const minorMoney = (minor, currency, options) => money((minor / 100).toFixed(2), currency, options);

/** Rounded down: 100% says that every stake was confirmed. */
export const share = (part) => number(Math.floor(part * 100) / 100, { style: "percent" });

export const tone = (amount) => (amount > 0 ? "good" : amount < 0 && "bad");

/** A box's result in money or, with its stake unknown, in stakes. */
export function gain(box, currency) {
  if (box?.net != null) return money(box.net, currency, { signed: true });
  if (box?.multiple != null) return `${number(box.multiple, { signDisplay: "exceptZero" })} ×`;
  return "–";
}

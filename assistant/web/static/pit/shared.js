// What the floor and the dispute page both show: names, cards and amounts.

import { card } from "../lib/card.js";
import { money, number, t } from "../lib/words.js";

export const tableName = ({ id, name }) => (name && name !== id ? name : t("table", { table: id }));

/** The game writes a hidden card as "??", and some ten-value as "X*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

export const minorMoney = (minor, currency, options) => money((minor / 100).toFixed(2), currency, options);

/** As in the reports: an unknown stake is an unconfirmed one of average size, and only all is 100%. */
export function confirmedShare({ staked, confirmed, boxes, unknown_stakes: unknown }) {
  if (!staked && !unknown) return null;
  const percent = staked ? Math.floor((100 * confirmed * (boxes - unknown)) / (staked * boxes)) : 0;
  return t("confirmed_share", { share: number(percent / 100, { style: "percent" }) });
}

export const tone = (amount) => (amount > 0 ? "good" : amount < 0 && "bad");

/** A box's result in money or, with its stake unknown, in stakes. */
export function gain(box, currency) {
  if (box?.net != null) return money(box.net, currency, { signed: true });
  if (box?.multiple != null) return `${number(box.multiple, { signDisplay: "exceptZero" })} ×`;
  return "–";
}

// Buttons, each showing the key that presses it.

import { h } from "../lib/dom.js";
import { rankSign } from "../lib/card.js";
import { number, t } from "../lib/words.js";

const KEY_SIGNS = { "-": "−", ".": "•" };
const VALUES = "A23456789X";

export const keySign = (key) => KEY_SIGNS[key] ?? key;

/** Disabled when there is nothing to `press`. `id` names what it does, so an update cannot swap it mid-touch. */
export function button(label, press, { key, id, style, ...attributes } = {}) {
  const shown = key && key !== label && h("kbd", { "aria-hidden": "true" }, keySign(key));
  return h(
    "button.button",
    {
      type: "button",
      onclick: press,
      disabled: !press,
      class: style,
      "data-key": key,
      "data-id": id,
      "--length": typeof label === "string" && label.length, // Where room is short, a long label is set smaller.
      ...attributes,
    },
    shown,
    h("span.label", label),
  );
}

/** A way to another page, which looks and is keyed like a button. */
export const link = (label, href, { key, style } = {}) =>
  h("a.button", { href, class: style, "data-key": key }, key && h("kbd", { "aria-hidden": "true" }, keySign(key)), h("span.label", label));

/** The digit for the nth choice of a list: 1 to 9, then 0, then none. */
export const digitFor = (index) => (index < 10 ? `${(index + 1) % 10}` : undefined);

/** One key for each value of card. `choose` gets a face with no suit, as "7*". */
export function valueKeys(choose, { keyed = true, style, means = "card" } = {}) {
  const keys = [...VALUES].map((value, index) =>
    button(rankSign(value.replace("X", "T")), choose && (() => choose(`${value}*`)), {
      key: keyed && digitFor(index),
      style: "value",
      "data-value": value,
      "data-means": means,
    }),
  );
  return h("div.values", { role: "group", "aria-label": t("keys.values"), class: style }, keys);
}

/** A chip of this many minor units. */
export const chip = (value) =>
  h("span.chip", { "data-value": value }, value >= 100_000 ? `${number(value / 100_000)}K` : number(value / 100));

/** Digits for an amount or a PIN. `edit` gets a function from the old text to the new. */
export function digitPad(edit, { point, empty }) {
  const typing = { "data-typing": true };
  const digit = (sign, key = sign) => button(sign, () => edit((text) => text + key), { key, ...typing });
  return h(
    "div.digits",
    [..."789456123"].map((sign) => digit(sign)),
    point ? digit(point, ".") : h("span"),
    digit("0"),
    // With nothing left to erase, the same key leaves the sheet.
    button(t("keys.erase"), !empty && (() => edit((text) => text.slice(0, -1))), {
      key: !empty && "-",
      ...typing,
    }),
  );
}

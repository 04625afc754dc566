// Sheets that ask for one card.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor, valueKeys } from "../controls.js";
import { face } from "../labels.js";
import { openSheet } from "../sheet.js";

export const hasValue = (name, value) => name[0].replace(/[TJQK]/, "X") === value[0];

export function askValue(round, title, then) {
  openSheet(() => round.view() && { title, body: valueKeys(then) });
}

/** Narrows a value such as "X*" down to one card: its rank if it is a ten, and then its suit. `which` names it. */
export function askExactly(round, which, [rank], then) {
  const ten = rank === "X";
  const names = ten ? [..."TJQK"].map((each) => `${each}*`) : [..."SHDC"].map((suit) => rank + suit);
  const one = (name, index) =>
    button(face(name), () => (ten ? askExactly(round, which, name, then) : then(name)), { key: digitFor(index) });
  openSheet(() => round.view() && { title: `${which} · ${t("correction.exactly")}`, body: h("div.box-row", names.map(one)) });
}

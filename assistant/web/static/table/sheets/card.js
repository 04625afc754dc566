// Mending a card: what it really is, or what really happened when it came.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor, valueKeys } from "../controls.js";
import { face, placeName, wording } from "../labels.js";
import { byCode, cardsOf, completed } from "../screen.js";
import { openSheet, redrawSheet, section } from "../sheet.js";
import { openBoxes } from "./boxes.js";

const MOST_SHOWN = 13;

export function openCard(round, number) {
  if (number === undefined) return openBoxes();
  let digitsName = true; // The keypad's digits either name the card or choose a mend.

  function select(card) {
    number = card.number;
    redrawSheet();
  }

  function switchDigits() {
    digitsName = !digitsName;
    redrawSheet();
  }

  openSheet(() => {
    const cards = round.view() ? cardsOf(round.view()) : [];
    const card = cards.find((each) => each.number === number);
    if (!card) return null;
    const fix = byCode(card.mends, "fix");
    const mends = card.mends.filter((offer) => offer !== fix);
    const mend = (offer, index) =>
      button(wording("mend", offer), () => choose(round, offer), {
        key: !digitsName && digitFor(index),
        id: offer.line,
        "data-code": offer.code,
      });
    return {
      title: t("mend.title", { card: number, place: placeName(card.place) }),
      next: round.live && [t("keys.boxes"), openBoxes],
      body: [
        sequence(cards, card, select),
        fix && section(t("mend.fix"), valueKeys((face) => round.act(completed(fix, { face })), { keyed: digitsName })),
        section(
          t("mend.other"),
          h("div.choices", mends.map(mend), button(t(digitsName ? "mend.key_mends" : "mend.key_values"), switchDigits, { key: "+", style: "quiet" })),
        ),
      ],
    };
  });
}

/** Acts on an offer, after asking for the card if its line needs one. */
export function choose(round, offer, group = "mend") {
  if (!offer.line.includes("{face}")) return round.act(offer.line);
  const name = (face) => round.act(completed(offer, { face }));
  openSheet(() => round.view() && { title: wording(group, offer), body: section(t("mend.which"), valueKeys(name)) });
}

/** The cards around this one, in the order they left the shoe. */
function sequence(cards, card, select) {
  const index = cards.indexOf(card);
  const first = Math.max(0, Math.min(index - (MOST_SHOWN - 1) / 2, cards.length - MOST_SHOWN));
  const step = (to, key, name) => button(t(name), to && (() => select(to)), { key, style: "quiet" });
  const tile = (each) =>
    h(
      "button.tile",
      { type: "button", "aria-pressed": `${each === card}`, "data-id": each.number, onclick: () => select(each) },
      face(each.face),
      h("span.place", each.place === "D" || each.place === null ? placeName(each.place) : each.place),
    );
  return h(
    "div.sequence",
    step(cards[index - 1], "/", "mend.earlier"),
    h("div.tiles", cards.slice(first, first + MOST_SHOWN).map(tile)),
    step(cards[index + 1], "*", "mend.later"),
  );
}

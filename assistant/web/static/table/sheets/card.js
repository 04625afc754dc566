// Correcting a card: what it really is, or what really happened when it came.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor, valueKeys } from "../controls.js";
import { face, placeName, wording } from "../labels.js";
import { byCode, cardsOf, completed } from "../screen.js";
import { openSheet, redrawSheet, section } from "../sheet.js";

const MOST_SHOWN = 13;

/** `next` is the sheet that the "." key leads to, as `openSheet` takes it. */
export function openCard(round, number, next) {
  let switches = 0; // The keypad's digits serve one row of choices at a time.

  function select(card) {
    number = card.number;
    redrawSheet();
  }

  function switchRow() {
    switches += 1;
    redrawSheet();
  }

  openSheet(() => {
    const cards = round.view() ? cardsOf(round.view()) : [];
    const card = cards.find((each) => each.number === number);
    if (!card) return null;
    const [fix, move] = ["fix", "move"].map((code) => byCode(card.corrections, code));
    const corrections = card.corrections.filter((action) => action !== fix && action !== move);
    const keyed = [fix, corrections, move].filter(Boolean).at(switches % (move ? 3 : 2));
    const correctionButton = (action, index) =>
      button(wording("correction", action), () => choose(round, action), {
        key: keyed === corrections && digitFor(index),
        id: action.line,
      });
    const name = (face) => round.act(completed(fix, { face }));
    const switcher = button(t("correction.switch_row"), switchRow, { key: "+", style: "quiet" });
    return {
      title: t("correction.title", { card: number, place: placeName(card.place) }),
      next,
      body: [
        sequence(cards, card, select),
        section(t("correction.fix"), valueKeys(name, { keyed: keyed === fix })),
        section(t("correction.other"), h("div.choices", corrections.map(correctionButton), switcher)),
        move && section(t("correction.move"), places(round, card, move, keyed === move)),
      ],
    };
  });
}

/** Where a card that a camera placed may be sent instead. A box's digit is its own, and the dealer's is 0. */
function places(round, card, move, keyed) {
  const onBoxes = round
    .view()
    .boxes.flatMap(({ box, hands }) =>
      hands.length > 1 ? hands.map(({ hand }) => `${box}.${hand}`) : `${box}`,
    );
  const to = (place) =>
    button(placeName(place), place !== card.place && (() => round.act(completed(move, { place }))), {
      key: keyed && !/\.[2-9]/.test(place) && place[0].replace("D", "0"),
      id: place,
    });
  return h("div.amounts", [...onBoxes, "D"].map(to));
}

/** Sends an action's line, after asking for the card if it needs one. */
export function choose(round, action, group = "correction") {
  if (!action.line.includes("{face}")) return round.act(action.line);
  const name = (face) => round.act(completed(action, { face }));
  openSheet(
    () => round.view() && { title: wording(group, action), body: section(t("correction.which"), valueKeys(name)) },
  );
}

/** The cards around this one, in the order they left the shoe. */
function sequence(cards, card, select) {
  const index = cards.indexOf(card);
  const first = Math.max(0, Math.min(index - (MOST_SHOWN - 1) / 2, cards.length - MOST_SHOWN));
  const step = (to, key, name) => button(t(name), to && (() => select(to)), { key, style: "quiet" });
  const tile = (each) =>
    h(
      "button.tile",
      {
        type: "button",
        "aria-pressed": `${each === card}`,
        "data-id": each.number,
        onclick: () => select(each),
      },
      face(each.face),
      h("span.place", each.place === "D" || each.place === null ? placeName(each.place) : each.place),
    );
  return h(
    "div.sequence",
    step(cards[index - 1], "/", "correction.earlier"),
    h("div.tiles", cards.slice(first, first + MOST_SHOWN).map(tile)),
    step(cards[index + 1], "*", "correction.later"),
  );
}

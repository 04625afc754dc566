// Making one hand match the table. Each choice is sent at once, as a statement of what the hands now hold.

import { h } from "../../lib/dom.js";
import * as holds from "../../lib/holds.js";
import { t } from "../../lib/words.js";
import { button, valueKeys } from "../controls.js";
import { cardPosition, face, placeName, placeOf } from "../labels.js";
import { SPARE, byCode, cardsAt, completed } from "../screen.js";
import { closeSheet, liveRound, openSheet, redrawSheet } from "../sheet.js";
import { openBox } from "./box.js";
import { askExactly, hasValue } from "./face.js";
import { handChoices } from "./hand_choices.js";

export const HIDDEN = "??";
const MOST_HANDS = 4;

/**
 * `place` is `{box, hand}`. The card with that `number` is the chosen one at first, or else the last.
 * The keypad's digits serve one row at a time, starting with `keyedRow`.
 */
export function openHand(place, number, keyedRow = place.box === SPARE ? "give" : "add") {
  const round = liveRound();
  let addsBefore = false; // Once a card is chosen here, a missing one goes in before it.

  function choose(card) {
    [number, addsBefore] = [card.number, true];
    redrawSheet();
  }

  function row(name, key, draw) {
    const keyed = name === keyedRow;
    const takeDigits = () => {
      keyedRow = keyed && place.box !== SPARE ? "add" : name;
      redrawSheet();
    };
    const label = t(`correction.${name}`);
    return h(
      "div.edit",
      { role: "group", "aria-label": label, "data-id": name },
      button(label, takeDigits, { key, style: !keyed && "quiet", "aria-pressed": `${keyed}` }),
      draw(keyed),
    );
  }

  openSheet(() => {
    const view = round.view();
    const cards = view && cardsAt(view, place);
    if (!cards) return null;
    const at = Math.max(0, cards.indexOf(cards.find((card) => card.number === number) ?? cards.at(-1)));
    const gap = addsBefore ? at : holds.usualGap(view, place, cards.length);
    const { add, change, remove, give, ...others } = edits(round, place, at);
    const earlier = cards.length > 1 && (() => choose(cards.at(at - 1)));
    return {
      title: t("correction.title", { place: placeName(placeOf(view, place)) }),
      body: [
        h(
          "div.held",
          h("div.tiles", tiles(cards, at, add && gap, choose)),
          button(t("correction.earlier"), earlier, { key: "Enter", style: "quiet" }),
          button(t("correction.remove"), remove, { key: "/", id: "remove" }),
        ),
        add && row("add", null, (keyed) => valueKeys((value) => add(value, gap), { keyed })),
        change && row("change", "*", (keyed) => valueKeys(change, { keyed })),
        give && row("give", "+", (keyed) => handChoices(round, give, { keyed, except: place })),
        row("other", ".", (keyed) => h("div.choices", Object.entries(others).map(choice(keyed)))),
      ],
    };
  });
}

function tiles(cards, at, gap, choose) {
  const all = cards.map((card, index) =>
    h(
      "button.tile",
      { type: "button", "aria-pressed": `${index === at}`, "data-id": card.number, onclick: () => choose(card) },
      face(card.face),
    ),
  );
  const marker = h("span.gap", { role: "img", "aria-label": t("correction.gap") }, "+");
  return gap === undefined ? all : all.toSpliced(gap, 0, marker);
}

// Each keeps its digit, whichever of the others are on offer.
const DIGITS = {
  doubled: "1",
  not_doubled: "1",
  split: "2",
  not_split: "3",
  surrendered: "4",
  not_surrendered: "4",
  turn: "5",
  discard: "6",
  exposed: "7",
  stakes: "8",
};

const choice =
  (keyed) =>
  ([code, press]) =>
    press && button(t(`correction.${code}`), press, { key: keyed && DIGITS[code], id: code });

/** What can be done to this hand and to its card `at`, as functions by name. Those that cannot are left out. */
function edits(round, place, at) {
  const view = round.view();
  const card = cardsAt(view, place)[at];
  const before = holds.handsOf(view);

  function state(after) {
    const line = holds.holdsLine(before, after);
    if (line) round.act(line);
    else closeSheet();
  }

  const offered = (code) => {
    const action = card && byCode(card.corrections, code);
    return action && ((face) => round.act(completed(action, { face })));
  };
  const mishaps = { discard: offered("discard"), exposed: offered("exposed") };
  if (place.box === SPARE) {
    const give = (to) => state(holds.addCard(before, to, card.face, holds.usualGap(view, to, cardsAt(view, to).length)));
    return { change: offered("fix"), remove: offered("drop"), give, ...mishaps };
  }

  const rename = (name) => state(holds.changeCard(before, place, at, name));
  // The same value again can only mean that the rank or the suit is wrong.
  const change = (value) => (hasValue(card.face, value) ? askExactly(round, cardPosition(view, place, at), value, rename) : rename(value));
  const give = (to) => state(holds.giveCard(before, place, at, to, holds.usualGap(view, to, cardsAt(view, to).length)));
  const inView = card && card.face !== HIDDEN;
  return {
    add: (value, gap) => state(holds.addCard(before, place, value, gap)),
    change: card && (offered("fix") ?? change),
    remove: inView && (() => state(holds.removeCard(before, place, at))),
    give: inView && give,
    ...(card && place.box !== holds.DEALER && decisions(before, place, state)),
    turn: card && (() => state(holds.setTurn(before, place))),
    ...mishaps,
    stakes: place.box !== holds.DEALER && (() => openBox(round, place.box)),
  };
}

function decisions(before, place, state) {
  const { hands, surrendered } = before[place.box];
  const { faces, doubled } = hands[place.hand - 1];
  const pair = { ...place, hand: Math.min(place.hand, hands.length - 1) };
  return {
    [doubled ? "not_doubled" : "doubled"]:
      [2, 3].includes(faces.length) && (() => state(holds.setDoubled(before, place, !doubled))),
    split: faces.length > 1 && hands.length < MOST_HANDS && (() => state(holds.split(before, place))),
    not_split: hands.length > 1 && (() => state(holds.join(before, pair))),
    [surrendered ? "not_surrendered" : "surrendered"]:
      hands.length === 1 && (() => state(holds.setSurrendered(before, place.box, !surrendered))),
  };
}

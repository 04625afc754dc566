// Which key insures which box. The keypad has none to spare, so insurance borrows those that are idle.

import { byCode, isRead } from "./screen.js";

export const insuranceOf = (box) => box.actions.find(({ code, bettor }) => code === "insure" && bettor === 1);

/**
 * Whether the digits name boxes to insure. They do while insurance is being called, between the deal and
 * the first decision, unless they are needed for cards.
 */
export function digitsInsure(view) {
  const { boxes, phase, questions } = view;
  if (!boxes.some(insuranceOf) || byCode(questions, "name_card")) return false;
  if (phase === "insurance") return true;
  const undecided = ({ cards, state, doubled }) =>
    cards.length === 2 && !doubled && ["open", "blackjack"].includes(state);
  const asDealt = ({ hands }) => hands.length <= 1 && hands.every(undecided);
  return isRead(view) && boxes.every(asDealt);
}

/** The key that insures this box, if one does. `*` is Surrender wherever that is on offer. */
export function insuranceKey(view, box) {
  if (!insuranceOf(box)) return null;
  if (digitsInsure(view)) return `${box.box}`;
  const lastLeft = view.phase === "dealer" && view.boxes.filter(insuranceOf).length === 1;
  if (!box.turn && !lastLeft) return null;
  return byCode(view.actions, "surrender") ? "." : "*";
}

export const boxInsuredBy = (view, key) => view.boxes.find((box) => insuranceKey(view, box) === key);

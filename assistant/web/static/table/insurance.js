// Which key insures which box. The keypad has none to spare, so insurance borrows those that are idle.

import { byCode, isRead } from "./screen.js";

export const insuranceOf = (box) => box.actions.find(({ code, bettor }) => code === "insure" && bettor === 1);

/**
 * Whether the digits name boxes to insure: while insurance is being called, unless they are needed for cards,
 * and under a dealer's blackjack. They do so even once every box has insured.
 */
export function digitsInsure(view) {
  const { prompt, phase, dealer, questions, actions, rules } = view;
  if (byCode(questions, "name_card")) return false;
  if (phase === "settled") return rules.insurance && dealer.blackjack && dealer.cards[0].face[0] === "A";
  return Boolean(prompt.insurance && (byCode(actions, "peek") || isRead(view)));
}

/** Whether `*` is Surrender. That turns on the rules and the upcard, so it holds for a whole round. */
export const starSurrenders = ({ rules, dealer }) =>
  rules.surrender === "late" || (rules.surrender !== "none" && dealer.cards[0]?.face[0] !== "A");

/** The key that insures this box, if one does. */
export function insuranceKey(view, box) {
  if (!insuranceOf(box)) return null;
  if (digitsInsure(view)) return `${box.box}`;
  const lastLeft = view.phase === "dealer" && view.boxes.filter(insuranceOf).length === 1;
  return (box.turn || lastLeft) && !starSurrenders(view) ? "*" : null;
}

export const boxInsuredBy = (view, key) => view.boxes.find((box) => insuranceKey(view, box) === key);

// What the display knows: the table's latest view. Everything on the page is drawn from it.

import { pageData } from "../lib/dom.js";
import { DEALER } from "../lib/holds.js";

export const api = `/api/tables/${encodeURIComponent(pageData.table)}`;

/** `redraw` is for a change that is this screen's own. */
export const screen = { view: null, online: false, redraw: null };

export const byCode = (actions, code) => actions.find((action) => action.code === code);

/** What opens the next round on the same boxes, with their amounts if the house keys every stake. */
export const openingAction = ({ actions }) => byCode(actions, "carry") ?? byCode(actions, "repeat");

/** An action's line with its `{blanks}` filled in. */
export const completed = (action, values) => action.line.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Stands for a box in the place of cards that no hand took. */
export const SPARE = -1;

/** Every card on the felt, each with its `place`: `{box, hand}`. */
export function cardsOf(view) {
  const at = (box, hand) => (card) => ({ ...card, place: { box, hand } });
  const onBoxes = view.boxes.flatMap(({ box, hands }) => hands.flatMap(({ hand, cards }) => cards.map(at(box, hand))));
  return [...onBoxes, ...view.dealer.cards.map(at(DEALER, 1)), ...view.spare.map(at(SPARE))];
}

/** Null if there is no such place. Every box has a first hand, if only an empty one. */
export function cardsAt({ boxes, dealer, spare }, { box, hand }) {
  if (box === SPARE) return spare.length ? spare : null;
  if (box === DEALER) return dealer.cards;
  return boxes[box - 1].hands[hand - 1]?.cards ?? (hand === 1 ? [] : null);
}

/** What went wrong in this round, and in the one before if that still waits for a supervisor. */
export function troublesOf({ previous, phase, alerts, notices, questions }) {
  const unfinished = previous?.status === "incomplete" ? previous.alerts.filter(({ kind }) => kind === "dealer_underdraw") : [];
  const lateBets = previous?.alerts.filter(({ kind }) => kind === "late_bet") ?? [];
  const standing = alerts.filter(({ kind }) => kind !== "dealer_underdraw" || !["settled", "void"].includes(phase));
  const tooLateToAsk = previous?.in_doubt.length > 0 && !questions.some(({ round }) => round);
  const doubt = tooLateToAsk ? [{ kind: "left_in_doubt", round: previous.round, boxes: previous.in_doubt }] : [];
  return [...unfinished, ...lateBets, ...standing, ...notices, ...doubt];
}

/** Whether a shoe or a camera is reading the cards, so that they need not be keyed. */
export const isRead = ({ readers }) => Object.values(readers).some(({ state }) => state === "ok");

/** A pause stops the readers, but not the keys. */
export const takesKeys = ({ table_state }) => ["open", "paused"].includes(table_state.state);

/** Whether cards and decisions are still to come in this round. */
export const inPlay = (view) => ["dealing", "insurance", "playing", "dealer"].includes(view.phase);

// What the display knows: the table's latest view. Everything on the page is drawn from it.

import { pageData } from "../lib/dom.js";

export const api = `/api/tables/${encodeURIComponent(pageData.table)}`;

export const screen = { view: null, online: false };

export const byCode = (actions, code) => actions.find((action) => action.code === code);

/** An action's line with its `{blanks}` filled in. */
export const completed = (action, values) => action.line.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Every card of the round in the order it left the shoe, each with its `place`: "3", "3.2", "D" or null. */
export function cardsOf(view) {
  const at = (place) => (card) => ({ ...card, place });
  const onBoxes = view.boxes.flatMap(({ box, hands }) =>
    hands.flatMap(({ hand, cards }) => cards.map(at(hands.length > 1 ? `${box}.${hand}` : `${box}`))),
  );
  return [...onBoxes, ...view.dealer.cards.map(at("D")), ...view.spare.map(at(null))].sort(
    (a, b) => a.number - b.number,
  );
}

/** What went wrong in this round, and in the one before if that still waits for a supervisor. */
export function troublesOf({ previous, alerts, notices }) {
  const unfinished = previous?.alerts.filter(({ kind }) => kind === "dealer_underdraw") ?? [];
  return [...unfinished, ...alerts, ...notices];
}

/** Whether cards and decisions are still to come in this round. */
export const inPlay = (view) => ["dealing", "insurance", "playing", "dealer"].includes(view.phase);

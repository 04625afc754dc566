// The hands, totals and payouts, drawn over the video beside each area.

import { h } from "../lib/dom.js";
import { face, gain, tone } from "../pit/shared.js";
import { DEALER, middle } from "../setup/areas.js";

const MARGIN = 0.05; // Of the picture.

/** A box's label stands at its end nearest the dealer, and the dealer's behind the cards. There they hide least. */
export function labelPlaces({ frame, layout: { areas } }) {
  const dealer = middle(areas[DEALER]);
  const boxes = middle(Object.entries(areas).filter(([box]) => Number(box) !== DEALER).map(([, corners]) => middle(corners)));
  const place = ([box, corners]) => {
    const centre = middle(corners);
    const from = Number(box) === DEALER ? boxes : centre;
    const way = [0, 1].map((axis) => dealer[axis] - from[axis]);
    const reach = Math.max(...corners.map(([x, y]) => (x - centre[0]) * way[0] + (y - centre[1]) * way[1])) / (Math.hypot(...way) ** 2 || 1);
    const [x, y] = [0, 1].map((axis) => Math.min(Math.max((centre[axis] + reach * way[axis]) / frame[axis], MARGIN), 1 - MARGIN));
    return [box, { "--x": x, "--y": y }];
  };
  return Object.fromEntries(Object.entries(areas).map(place));
}

/** With `unsure`, a payout is followed by a question mark. */
export function overlay(felt, places, currency, unsure) {
  if (!felt) return null;
  const hand = ({ cards, total, doubled }) => h("span.hand", h("span.cards", cards.map((card) => face(card.face))), h("b", total ?? "?", doubled && " ×2"));
  const label = (number, hands, payout) =>
    places[number] && hands.some(({ cards }) => cards.length) && h("div.label", { ...places[number], "data-id": number }, hands.map(hand), payout);
  const payout = (box) => box.multiple != null && h("b.payout", { class: unsure ? "warn" : tone(box.multiple) }, gain(box, currency), unsure && " ?");
  return [label(DEALER, [felt.dealer]), felt.boxes.map((box) => label(box.box, box.hands, payout(box)))];
}

// The hands, totals and payouts, drawn over the video beside each area.

import { h } from "../lib/dom.js";
import { face, gain, tone } from "../pit/shared.js";
import { DEALER, middle } from "../setup/areas.js";

const MARGIN = 0.05; // Of the picture, as is the next.
const WIDEST = 0.16;
const TOWARDS_THE_END = 0.55;

/** A box's label stands towards its end nearest the dealer, and the dealer's behind the cards. There they hide least. */
export function labelPlaces({ frame, layout: { areas } }) {
  const dealer = middle(areas[DEALER]);
  const boxes = middle(Object.entries(areas).filter(([box]) => Number(box) !== DEALER).map(([, corners]) => middle(corners)));
  const place = ([box, corners]) => {
    const centre = middle(corners);
    const from = Number(box) === DEALER ? boxes : centre;
    const way = [0, 1].map((axis) => dealer[axis] - from[axis]);
    const reach = Math.max(...corners.map(([x, y]) => (x - centre[0]) * way[0] + (y - centre[1]) * way[1])) / (Math.hypot(...way) ** 2 || 1);
    const share = Number(box) === DEALER ? 1 : TOWARDS_THE_END;
    return [box, [0, 1].map((axis) => Math.min(Math.max((centre[axis] + share * reach * way[axis]) / frame[axis], MARGIN), 1 - MARGIN))];
  };
  const places = Object.entries(areas).map(place);
  // A label is no wider than the way to the next, and wraps instead.
  const room = (box, [x, y]) =>
    Math.min(WIDEST, ...places.filter(([other]) => other !== box).map(([, at]) => Math.hypot(at[0] - x, ((at[1] - y) * frame[1]) / frame[0])));
  return Object.fromEntries(places.map(([box, at]) => [box, { "--x": at[0], "--y": at[1], "--room": room(box, at) }]));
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

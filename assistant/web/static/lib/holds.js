// A round's hands as plain data that can be edited, and the `holds` line that states an edit.
// It knows the notation and no rules: the game judges whatever is stated.

export const DEALER = 0;

/** `{box: {hands: [{faces, doubled, turn}], surrendered}}`, for the dealer and each box in play. */
export function handsOf({ boxes, dealer }) {
  const hand = ({ cards, doubled = false }) => ({ faces: cards.map(({ face }) => face), doubled, turn: false });
  const playing = boxes.filter(({ in_play }) => in_play);
  return Object.fromEntries([
    [DEALER, { hands: [hand(dealer)], surrendered: false }],
    ...playing.map(({ box, hands }) => [
      box,
      {
        hands: (hands.length ? hands : [{ cards: [] }]).map(hand),
        surrendered: hands.some(({ state }) => state === "surrendered"),
      },
    ]),
  ]);
}

/** States the boxes that differ, and any that are named in `also`. Null if there are none. */
export function holdsLine(before, after, also = []) {
  const differs = (box) => JSON.stringify(before[box]) !== JSON.stringify(after[box]);
  const boxes = Object.keys(after).filter((box) => differs(box) || also.includes(Number(box)));
  return boxes.length ? `holds ${boxes.map((box) => stated(box, after[box], before[box])).join(" and ")}` : null;
}

function stated(box, { hands, surrendered }, was) {
  const hand = ({ faces, doubled, turn }) => `${faces.join(" ") || "none"}${doubled ? "+" : ""}${turn ? " ..." : ""}`;
  const surrender = surrendered === (was?.surrendered ?? false) ? "" : surrendered ? " surrendered" : " played";
  return `${Number(box) === DEALER ? "D" : box} ${hands.map(hand).join(" | ")}${surrender}`;
}

// Each edit returns a copy. A place is `{box, hand}`, with hands counted from 1; `at` counts cards from 0.

function edited(round, { box, hand = 1 }, edit) {
  const copy = structuredClone(round);
  copy[box] ??= { hands: [{ faces: [], doubled: false, turn: false }], surrendered: false };
  edit(copy[box].hands[hand - 1], copy[box]);
  const left = copy[box].hands.filter(({ faces }) => faces.length); // A split hand goes with its last card.
  if (left.length) copy[box].hands = left;
  for (const each of copy[box].hands) each.doubled &&= [2, 3].includes(each.faces.length);
  return copy;
}

/** It goes last, unless `at` says where. */
export const addCard = (round, place, face, at = Infinity) =>
  edited(round, place, ({ faces }) => faces.splice(at, 0, face));

export const changeCard = (round, place, at, face) => edited(round, place, ({ faces }) => faces.splice(at, 1, face));

export const removeCard = (round, place, at) => edited(round, place, ({ faces }) => faces.splice(at, 1));

export function giveCard(round, from, at, to, toAt) {
  const face = round[from.box].hands[(from.hand ?? 1) - 1].faces[at];
  return removeCard(addCard(round, to, face, toAt), from, at);
}

/** A missing card goes last, but not after the one that a dealer stopped at: there it would be one too many. */
export function usualGap({ dealer, phase }, { box }, count) {
  const stopped = box === DEALER && ["settled", "waiting", "incomplete"].includes(phase) && dealer.total >= 17;
  return count - (stopped ? 1 : 0);
}

export const setDoubled = (round, place, doubled) => edited(round, place, (hand) => (hand.doubled = doubled));

export const setSurrendered = (round, box, surrendered) =>
  edited(round, { box }, (_, whole) => (whole.surrendered = surrendered));

/** Says that play is at this hand: those before it have stood, and it and later ones have not. */
export const setTurn = (round, place) => edited(round, place, (hand) => (hand.turn = true));

/** The second card starts a new hand just after this one. */
export const split = (round, place) =>
  edited(round, place, (hand, { hands }) =>
    hands.splice(hands.indexOf(hand) + 1, 0, { faces: hand.faces.splice(1, 1), doubled: false, turn: false }),
  );

/** Takes back a split: the next hand's first card is this one's second again, and its others follow. */
export const join = (round, place) =>
  edited(round, place, (hand, { hands }) => {
    const [second, ...hits] = hands[hands.indexOf(hand) + 1].faces.splice(0);
    hand.faces.splice(1, 0, second);
    hand.faces.push(...hits);
  });

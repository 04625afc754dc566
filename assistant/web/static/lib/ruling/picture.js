// The round as a supervisor edits it: each box with its cards, its totals, and what the ruling does to its money.

import { card } from "../card.js";
import { sum } from "../debts.js";
import { h } from "../dom.js";
import { DEALER } from "../holds.js";
import { money, t } from "../words.js";

const NO_CARDS = { hands: [{ faces: [] }] };

/** The game writes a hidden card as "??", and some ten-value as "X*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

export const placeName = ({ box, hand }) =>
  box === DEALER ? t("dealer") : t("box", { box: hand > 1 ? `${box}.${hand}` : box });

/** The boxes that have a place in the picture, in the order of play. */
export const boxesOf = (hands) => [...Object.keys(hands).map(Number).filter(Boolean), DEALER];

export function picture(editor) {
  const { draft, selected, button } = editor;
  const hands = { ...(selected && { [selected.box]: NO_CARDS }), ...draft.hands };
  const empty = draft.base.view.boxes.filter(({ box }) => !hands[box]);
  const seat = ({ box }) =>
    button(`${box}`, () => editor.touch({ box, hand: 1 }), { style: "quiet", "aria-label": t("box", { box }) });
  return h(
    "div.ruling-picture",
    boxesOf(hands).map((box) => onBox(editor, box, hands[box])),
    editor.seating && empty.map(seat),
  );
}

function onBox(editor, box, { hands, surrendered }) {
  const { draft, selected, button } = editor;
  const { view, difference } = draft.preview;
  const result = view.boxes[box - 1];
  const stake = result?.bettors[0]?.stake;
  const known = draft.upToDate && !draft.preview.turns_hole;
  const change = known && difference.find((each) => each.box === box);
  const name = [placeName({ box }), stake && h("small", money((stake / 100).toFixed(2), view.currency))];
  return h(
    "div.ruling-box",
    { role: "group", "aria-label": placeName({ box }), "data-id": box },
    button(name, draft.editable && (() => editor.touch({ box, hand: 1 })), {
      key: !selected && draft.editable && `${box}`,
      style: "ruling-name",
    }),
    hands.map((hand, index) => {
      const worked = box === DEALER ? view.dealer : result.hands[index];
      return onHand(editor, { box, hand: index + 1 }, { ...hand, surrendered }, known && worked);
    }),
    change && h("b.ruling-change", sum(change, view.currency, { signed: true })),
  );
}

/** `worked` is the hand as the game worked it out. It leaves out any card that a dealer should not have drawn. */
function onHand(editor, place, { faces, doubled, surrendered }, worked) {
  const { draft, selected } = editor;
  const touchable = (at) => ({
    type: "button",
    disabled: !draft.editable,
    onclick: () => editor.touch({ ...place, at }),
    "aria-pressed": `${selected?.box === place.box && selected.hand === place.hand && selected.at === at}`,
  });
  const tile = (text, at) =>
    h("button.ruling-card", { ...touchable(at), class: worked && at >= worked.cards.length && "unused" }, face(text));
  const outcome = worked?.outcome ?? (surrendered ? "surrender" : worked?.state === "bust" && "bust");
  const notes = [doubled && t("ruling.doubled"), outcome && t(`outcome.${outcome}`), worked?.turn && t("ruling.in_turn")];
  return h(
    "span.ruling-hand",
    faces.map(tile),
    h(
      "button.ruling-total",
      { ...touchable(undefined), title: t("ruling.add_to", { place: placeName(place) }) },
      h("b", worked?.total ?? "…"),
      notes.filter(Boolean).map((note) => h("small", note)),
    ),
  );
}

// What can be done to the card or the hand that the supervisor has touched.

import { rankSign } from "../card.js";
import { h } from "../dom.js";
import * as holds from "../holds.js";
import { t } from "../words.js";
import { boxesOf, face, placeName } from "./picture.js";

const { DEALER } = holds;

export const toolRow = (title, ...content) =>
  h("div.ruling-tools", { role: "group", "aria-label": title }, h("h3.eyebrow", title), content);

/** `choose` gets a face with no suit, as "7*". */
export function valueKeys({ button }, title, choose) {
  const key = (value, index) =>
    button(rankSign(value.replace("X", "T")), () => choose(`${value}*`), { key: `${(index + 1) % 10}` });
  return toolRow(title, h("div.ruling-values", [..."A23456789X"].map(key)));
}

const placesOf = (hands) =>
  boxesOf(hands).flatMap((box) => hands[box].hands.map((_, index) => ({ box, hand: index + 1 })));

const same = (one, other) => one.box === other.box && one.hand === other.hand;

export function cardTools(editor) {
  const { draft, selected, button } = editor;
  const { hands } = draft;
  const [rank] = hands[selected.box].hands[selected.hand - 1].faces[selected.at];
  const change = (to) => editor.edit(holds.changeCard(hands, selected, selected.at, to), selected);
  const exactly = (to) => button(face(to), () => change(to), { style: "quiet" });
  const giveTo = (place) =>
    button(placeName(place), () => editor.edit(holds.giveCard(hands, selected, selected.at, place, gapIn(draft, place))));
  // Later cards may be waiting behind an unread one, and only naming it lets them fall into place.
  const naming = !draft.line && cardAt(draft.base.view, selected).corrections.find(({ code }) => code === "fix");
  const name = (to) => editor.amend(naming.line.replace("{face}", to));
  return [
    valueKeys(editor, t("ruling.really"), naming ? name : change),
    h(
      "div.ruling-tools",
      button(t("ruling.remove"), () => editor.edit(holds.removeCard(hands, selected, selected.at)), { key: "/" }),
      !naming && "XTJQK".includes(rank) && [..."JQK"].map((court) => exactly(`${court}*`)),
      rank !== "?" && [..."SHDC"].map((suit) => exactly(rank.replace("X", "T") + suit)),
    ),
    toolRow(t("ruling.give_to"), placesOf(hands).filter((place) => !same(place, selected)).map(giveTo)),
  ];
}

const gapIn = ({ hands, preview }, place) =>
  holds.usualGap(preview.view, place, hands[place.box]?.hands[place.hand - 1]?.faces.length ?? 0);

const cardAt = ({ boxes, dealer }, { box, hand, at }) =>
  (box === DEALER ? dealer : boxes[box - 1].hands[hand - 1]).cards[at];

export function handTools(editor) {
  const { draft, selected } = editor;
  const add = (text) => editor.edit(holds.addCard(draft.hands, selected, text, gapIn(draft, selected)), selected);
  return [
    valueKeys(editor, t("ruling.add_to", { place: placeName(selected) }), add),
    selected.box !== DEALER && draft.hands[selected.box] && h("div.ruling-tools", decisions(editor)),
  ];
}

function decisions(editor) {
  const { draft, selected, button } = editor;
  const { hands } = draft;
  const box = hands[selected.box];
  const { faces, doubled } = box.hands[selected.hand - 1];
  const tool = (name, possible, edit, options) =>
    button(t(`ruling.${name}`), possible && (() => editor.edit(edit(), selected)), options);
  const open = draft.preview.view.boxes[selected.box - 1].hands[selected.hand - 1]?.state === "open";
  const hasStakes = !draft.line && draft.base.view.boxes[selected.box - 1].in_play;
  return [
    button(t("ruling.stood"), open && faces.length > 1 && (() => stand(editor))),
    tool("doubled", [2, 3].includes(faces.length), () => holds.setDoubled(hands, selected, !doubled), {
      key: "+",
      "aria-pressed": `${doubled}`,
    }),
    tool("split", faces.length > 1, () => holds.split(hands, selected), { key: "/" }),
    selected.hand < box.hands.length && tool("not_split", true, () => holds.join(hands, selected)),
    tool("surrendered", box.hands.length === 1, () => holds.setSurrendered(hands, selected.box, !box.surrendered), {
      key: "*",
      "aria-pressed": `${box.surrendered}`,
    }),
    !draft.base.status && tool("its_turn", true, () => withTurnAt(hands, selected)),
    button(t("ruling.wagers"), hasStakes && (() => editor.touch({ ...selected, wagers: true }))),
  ];
}

/** In a finished round a hand that is stated has stood. In one still in play, the turn passes on. */
function stand(editor) {
  const { draft, selected } = editor;
  if (draft.base.status) return editor.edit(draft.hands, null, [selected.box]);
  const places = placesOf(draft.hands);
  editor.edit(withTurnAt(draft.hands, places[places.findIndex((place) => same(place, selected)) + 1]));
}

function withTurnAt(hands, place) {
  const copy = structuredClone(hands);
  for (const hand of Object.values(copy).flatMap((box) => box.hands)) hand.turn = false;
  return holds.setTurn(copy, place);
}

/** Stakes, insurance and side bets, as the game offers them. Each is a ruling of its own. */
export function wagerTools(editor) {
  const { draft, selected, button } = editor;
  const { actions, corrections } = draft.base.view.boxes[selected.box - 1];
  const keyed = (...codes) => actions.filter(({ code }) => codes.includes(code));
  const late = keyed("insure", "even", "behind", "side").map((action) => ({ ...action, line: `did ${action.line}` }));
  const tool = ({ code, line, bet, bettor }) => {
    const what = t(`ruling.wager.${code}`, { bet: bet && wagerName(bet) });
    const label = bettor > 1 ? `${what} · ${t("bettor.behind", { nth: bettor - 1 })}` : what;
    const amend = (amount) => editor.amend(line.replace("{amount}", amount));
    const title = `${placeName(selected)} · ${label}`;
    return button(label, () => (line.includes("{amount}") ? editor.askAmount(title, amend) : amend()));
  };
  return toolRow(placeName(selected), [...keyed("stake", "decline"), ...late, ...corrections].map(tool));
}

function wagerName(bet) {
  const points = bet.match(/^hyper-(\d+)$/)?.[1];
  return points ? `Hyper ${points}` : t(`wager.${bet}`);
}

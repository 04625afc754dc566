// A step of a round, in words and on the felt.

import { movedInWords } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { knows, money, t } from "../lib/words.js";
import { actorName, face, gain, tone, wagerName } from "./shared.js";

const MARKS = {
  doubled: "ruling.doubled",
  in_turn: "ruling.in_turn",
  surrendered: "ruling.surrendered",
  played: "dispute.played",
  no_cards: "dispute.no_cards",
};

/** How each kind of part is drawn. `pit/queries/line_parts.py` declares them. */
const PARTS = {
  verb: (verb) => (knows(`verb.${verb}`) ? t(`verb.${verb}`) : verb),
  text: (text) => text,
  wager: (kind) => `· ${wagerName(kind)}`,
  card: face,
  card_number: (card) => t("card_number", { card }),
  amount: (amount, currency) => h("b", money(amount, currency)),
  place: (where) => `· ${place(where)}`,
  destination: (where) => `→ ${place(where)}`,
  holder: (where) => t("dispute.holds", { place: place(where) }),
  mark: (mark) => (mark === "next_hand" ? t("dispute.and_hand") : `(${t(MARKS[mark])})`),
  question: (kind) => t([`ruling.doubt.${kind}`, `dispute.asked.${kind}`].find(knows) ?? "dispute.asked.other"),
  doubted_card: (card) => `(${t("card_number", { card })})`,
  debtor: (box) => `${place(box)}:`,
  mispaid: (how) => t(`incident.${how}`),
  debt_end: (how) => t(`ruling.closed.${how}`),
  stacks: (seen) => {
    const [word, count] = seen.split(" ");
    return `· ${t(`dispute.stacks.${word}`, count && { count: Number(count) })}`;
  },
  moved: (gain, currency) => {
    const [amount, stakes] = gain.split(" ").map(Number);
    return t("ruling.in_fact", { moved: movedInWords({ amount, stakes }, currency) });
  },
};

export function describe(step, currency) {
  if (step.kind === "felt") return t(`dispute.felt_at.${step.line}`);
  if (step.kind === "result") return h("b", t(`dispute.result.${step.line}`));
  const find = (kind) => step.parts.find((part) => part.kind === kind);
  const reason = find("reason");
  return [
    step.parts.filter((part) => part !== reason).map(({ kind, value }, index, parts) => [index > 0 && gap(parts[index - 1], kind), PARTS[kind](value, currency)]),
    step.to && !find("destination") && ` ${PARTS.destination(step.to)}`,
    step.card && h("span.nth", { title: t("card_number", step) }, ` #${step.card}`),
    step.without_effect && h("span.nth", ` (${t("dispute.without_effect")})`),
    // The journal keeps "#" as its wide twin, which few fonts have.
    reason && [" ", h("q", reason.value.replaceAll("＃", "#"))],
  ];
}

/** In French, box 3 beside 500 € would read as 3 500 €. */
const gap = (before, kind) => (kind === "amount" && before.kind !== "verb" ? " · " : " ");

const place = (where) => (where === "D" ? t("dealer") : where === "spare" ? t("dispute.spare") : t("box", { box: where }));

export function author({ source, actor }) {
  const device = [`reader.${source}`, `source.${source}`].find(knows);
  return [actorName(actor), device ? t(device) : source].filter(Boolean).join(" · ");
}

export function photograph({ picture }, alt) {
  if (picture.state !== "here") return h("p.missing.muted", t(picture.state === "gone" ? "picture.gone" : "picture.wanted"));
  return h("img", { src: `/api/pit/pictures/${picture.digest}`, alt });
}

/**
 * `newest` is the number of the card that has just come. With `touched`, each card is a button. It is told the
 * card's box, its face, how many of that face the box has before it, and how many cards in all.
 */
export function felt(state, currency, newest, touched) {
  if (!state) return null;
  const drawn = (card, { box = 0, hands = [state.dealer] } = {}) => {
    const all = hands.flatMap((hand) => hand.cards);
    const before = all.slice(0, all.indexOf(card));
    const onclick = () => touched(box, card.face, before.filter((other) => other.face === card.face).length, before.length);
    return touched ? h("button", { onclick }, face(card.face)) : face(card.face);
  };
  const cards = (dealt, box) => h("span.cards", dealt.map((card) => h("span", { class: newest && card.number === newest && "newest" }, drawn(card, box))));
  const hand = ({ cards: dealt, total, doubled, outcome }, box) =>
    h("div.hand", cards(dealt, box), dealt.length > 0 && h("p", h("b", total ?? "?"), doubled && " ×2", outcome && ` ${t(`outcome.${outcome}`)}`));
  const box = (box) =>
    h(
      "li",
      { class: box.turn && "turn" },
      h("p.eyebrow", t("box", box)),
      h("p.stake", box.stake === null ? "?" : money(box.stake, currency), !box.confirmed && box.stake && h("small", ` ${t("dispute.unconfirmed")}`)),
      box.staked && box.staked !== box.stake && h("p.muted", t("dispute.in_all", { amount: money(box.staked, currency) })),
      box.hands.map((each) => hand(each, box)),
      box.multiple != null && h("p.net", { class: tone(Number(box.net ?? box.multiple)) }, gain(box, currency)),
    );
  return [
    h("div.bank", h("p.eyebrow", t("dealer")), hand(state.dealer)),
    h("ol.boxes", state.boxes.map(box)),
    state.spare.length > 0 && h("div.spare", h("p.eyebrow", t("dispute.spare")), cards(state.spare)),
  ];
}

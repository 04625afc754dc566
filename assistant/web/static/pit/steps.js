// A step of a round, in words and on the felt.

import { h } from "../lib/dom.js";
import { knows, money, t } from "../lib/words.js";
import { face, gain, tone } from "./shared.js";

const FACE = /^(\?\?|\?|[AKQJTX2-9][SHDC*])\??(?:@([\dD.]+)\+?)?$/;
const NAMES_A_BOX = new Set("bet play stake behind side stand double split surrender hit insure even decline clear confirm retract".split(" "));
const NAMES_A_CARD = new Set("fix name place disagree drop discard exposed move insert before after".split(" "));
const ENDS_IN_AN_AMOUNT = /^(?:did )?(?:bet|stake|behind|side) /;

export function describe(step, currency) {
  if (step.kind === "felt") return t(`dispute.felt_at.${step.line}`);
  if (step.kind === "result") return h("b", t(`dispute.result.${step.line}`));
  const [line, ...reason] = step.line.split(" because ");
  return [
    line.startsWith("dealer ") ? `${t("verb.dealer")} ${line.slice(7)}` : words(line, currency),
    step.to && !line.includes("@") && ` → ${place(step.to)}`,
    step.card && h("span.nth", { title: t("card_number", step) }, ` #${step.card}`),
    step.without_effect && h("span.nth", ` (${t("dispute.without_effect")})`),
    reason.length > 0 && h("q", reason.join(" because ")),
  ];
}

function words(line, currency) {
  const [, verb, rest] = line.match(/^(amend|answer) \d+ (.+)/) ?? line.match(/^(seen) (holds .+)/) ?? [];
  if (verb) return [`${t(`verb.${verb}`)} `, words(rest, currency)];
  const [first, subject, ...more] = line.split(" ");
  if (first === "holds") return line.slice("holds ".length).split(" and ").map(statement);
  if (first === "owed") return `${place(more[0])}: ${t(`ruling.closed.${more[1]}`)}`;
  if (first === "unclear") return `${t("verb.unclear")} ${doubtName(subject)} (${t("card_number", { card: more[0] })})`;
  if (first === "ok") return `${t("verb.ok")} ${doubtName(subject)}`;
  return wordByWord(line, currency);
}

const doubtName = (kind) => t([`ruling.doubt.${kind}`, `dispute.asked.${kind}`].find(knows) ?? "dispute.asked.other");

/** One box of a `holds` line, as "3 8S 3C 9C+ | 8H TC ...". */
function statement(text, index) {
  const [box, ...tokens] = text.match(/\.\.\.|[+|]|[^\s+|]+/g);
  const marks = { "+": "ruling.doubled", "...": "ruling.in_turn", surrendered: "ruling.surrendered", played: "dispute.played", none: "dispute.no_cards" };
  const shown = (token) => (token in marks ? `(${t(marks[token])})` : token === "|" ? t("dispute.and_hand") : face(token));
  return [index > 0 && "· ", t("dispute.holds", { place: place(box) }), " ", tokens.map((token) => [shown(token), " "])];
}

function wordByWord(line, currency) {
  const tokens = line.replace(/^(void|complete) \d+/, "$1").replace(/^(allow|rules) .*/, "$1").split(" ");
  return tokens.map((token, index) => {
    const [, shown, landed] = token.match(FACE) ?? [];
    const verb = tokens[index - 1];
    if (shown) return [face(shown), landed && ` → ${place(landed)}`, " "];
    if (index === tokens.length - 1 && ENDS_IN_AN_AMOUNT.test(line)) return h("b", money(token, currency));
    if (/^\d/.test(token) && NAMES_A_BOX.has(verb)) return `· ${place(token)} `;
    if (/^\d/.test(token) && NAMES_A_CARD.has(verb)) return `${t("card_number", { card: token })} `;
    return `${knows(`verb.${token}`) ? t(`verb.${token}`) : token} `;
  });
}

const place = (where) => (where === "D" ? t("dealer") : where === "spare" ? t("dispute.spare") : t("box", { box: where }));

export function author({ source, actor }) {
  const device = [`reader.${source}`, `source.${source}`].find(knows);
  return [actor, device ? t(device) : source].filter(Boolean).join(" · ");
}

export function photograph({ picture }, alt) {
  if (picture.state !== "here") return h("p.missing.muted", t(picture.state === "gone" ? "picture.gone" : "picture.wanted"));
  return h("img", { src: `/api/pit/pictures/${picture.digest}`, alt });
}

/** `newest` is the number of the card that has just come. */
export function felt(state, currency, newest) {
  if (!state) return null;
  const cards = (dealt) => h("span.cards", dealt.map((card) => h("span", { class: newest && card.number === newest && "newest" }, face(card.face))));
  const hand = ({ cards: dealt, total, doubled, outcome }) =>
    h("div.hand", cards(dealt), dealt.length > 0 && h("p", h("b", total ?? "?"), doubled && " ×2", outcome && ` ${t(`outcome.${outcome}`)}`));
  const box = (box) =>
    h(
      "li",
      { class: box.turn && "turn" },
      h("p.eyebrow", t("box", box)),
      h("p.stake", box.stake === null ? "?" : money(box.stake, currency), !box.confirmed && box.stake && h("small", ` ${t("dispute.unconfirmed")}`)),
      box.hands.map(hand),
      box.multiple != null && h("p.net", { class: tone(Number(box.net ?? box.multiple)) }, gain(box, currency)),
    );
  return [
    h("div.bank", h("p.eyebrow", t("dealer")), hand(state.dealer)),
    h("ol.boxes", state.boxes.map(box)),
    state.spare.length > 0 && h("div.spare", h("p.eyebrow", t("dispute.spare")), cards(state.spare)),
  ];
}

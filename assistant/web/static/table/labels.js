// Puts the view's codes and numbers into words.

import { card } from "../lib/card.js";
import { DEALER } from "../lib/holds.js";
import { knows, list, money, number, t } from "../lib/words.js";
import { SPARE, screen } from "./screen.js";

/** Minor units as a line writes them: 1250 is "12.50". */
export const decimal = (minor) =>
  `${minor < 0 ? "-" : ""}${Math.trunc(Math.abs(minor) / 100)}.${String(Math.abs(minor) % 100).padStart(2, "0")}`;

export function inMinorUnits(text) {
  const [whole, cents = ""] = text.split(".");
  return Number(whole) * 100 + Number(cents.padEnd(2, "0"));
}

export const cash = (minor, options) => money(decimal(minor), screen.view.currency, options);
export const figure = (minor) => money(decimal(minor));
/** Takes decimal text for each end that has a limit. */
export function limitsInWords({ min, max } = {}) {
  const [least, most] = [min, max].map((end) => end && money(end, screen.view.currency));
  return t(`limits.${min && max ? "both" : min ? "min" : max ? "max" : "none"}`, { min: least, max: most });
}

export const times = (multiple) => `×${number(Math.abs(multiple))}`;

/** The view writes a hidden card as "??", and one whose suit was not named as "7*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

/** A soft hand that may still draw is called both ways: "7/17". */
export const total = ({ total, soft }) =>
  total === null ? "?" : soft ? `${total - 10}/${total}` : `${total}`;

export const handName = ({ box, hand }) => (hand > 1 ? `${box}.${hand}` : box);

/** A hand's place as the view writes it: "3", "3.2", "D", or null for the spare cards. */
export function placeOf({ boxes }, { box, hand }) {
  if (box === SPARE) return null;
  return box === DEALER ? "D" : boxes[box - 1].hands.length > 1 ? `${box}.${hand}` : `${box}`;
}

export const placeName = (place) =>
  place === null ? t("spare") : place === "D" ? t("dealer") : t("box", { box: place });

/** "Box 3, card 2", for the card at that index of its hand. */
export const cardPosition = (view, place, index) =>
  t("card_position", { place: placeName(placeOf(view, place)), nth: index + 1 });

export const bettorName = (bettor) =>
  bettor > 1 ? t("bettor.behind", { nth: bettor - 1 }) : t("bettor.holder");

export function wagerName(wager) {
  const points = wager.match(/^hyper-(\d+)$/)?.[1];
  return points ? `Hyper ${points}` : t(`wager.${wager}`);
}

/** Which of a box's wagers it is: "Holder", "Behind 1", "21+3". */
export const wagerLabel = ({ bettor, bet }) => (bet ? wagerName(bet) : bettorName(bettor));

/** "Box 3 · Behind 1 · Blackjack". One of the round before says so. */
export function wagerTitle({ round, box, bettor, bet, why }) {
  const reason = why && !bet && (why === "insurance" ? wagerName(why) : t(`outcome.${why}`));
  const parts = [round && t("round", { round }), t("box", { box }), (bet || bettor > 1) && wagerLabel({ bettor, bet }), reason];
  return parts.filter(Boolean).join(" · ");
}

/** The words for an action or a question. A code from a newer reader shows as itself. */
export function wording(group, subject) {
  const key = `${group}.${subject.code}`;
  if (!knows(key)) return subject.code.replaceAll("_", " ");
  const text = t(key, { ...subject, box: handName(subject), bet: subject.bet && wagerName(subject.bet) });
  return subject.bettor > 1 ? `${text} · ${bettorName(subject.bettor)}` : text;
}

export function readerProblem(name, { problem }) {
  return t("health.problem", {
    reader: t(`reader.${name}`),
    problem: t(knows(`problem.${problem}`) ? `problem.${problem}` : "problem.fault"),
  });
}

export const troubleName = (trouble) => t(`alert.${trouble.kind}`, trouble);

export function remedy({ kind, remedy, handling, stated, allowed, boxes, void: isVoid }) {
  if (isVoid) return t("remedy.void");
  if (boxes) return t(`remedy.${kind}`, { boxes: list(boxes), count: boxes.length });
  // The usual remedy says that the action was not applied, and these were.
  if (allowed || stated) return t(allowed ? "remedy.allowed" : "remedy.stated");
  return remedy ?? t(kind === "exposed_card" ? `remedy.${kind}_${handling}` : `remedy.${kind}`);
}

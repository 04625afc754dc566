// Puts a run's questions, answers and scores into words.

import { money, number, t } from "../lib/words.js";
import { decimal, wagerName } from "../table/labels.js";

export const DEALER = 0;

export const cash = (run, minor) => money(decimal(minor), run.currency);

export const drillName = (drill, { blackjack_pays }) => t(`drill.${drill}.name`, { ratio: blackjack_pays.join(":") });

/** "Box 3 · Hand 2", or "Insurance". A drill of one box has no need of its number. */
export function subjectName(run, [kind, box, hand, wager], isSplit = hand > 1) {
  if (box === DEALER) return t("dealer");
  const what = kind === "cost" ? "insurance" : wager !== "main" && wager;
  const parts = [run.drill === "rounds" && t("box", { box }), isSplit && hand && t("slip.hand", { hand }), what && wagerName(what)];
  return parts.filter(Boolean).join(" · ");
}

/** "18", "€12.50" or "Pay €37.50". */
export function answerText(run, kind, [action, amount]) {
  if (action === "say") return kind === "total" ? number(amount) : cash(run, amount);
  return [t(`slip.${action}`), amount > 0 && cash(run, amount)].filter(Boolean).join(" ");
}

/** How the right answer comes about, a line a step. Every figure is the server's. */
export function workingLines(run, { subject: [kind, , , wager], right: [, amount], working }) {
  const { stake, multiple, rounding, outcome, spared } = working;
  if (kind === "total") return [`${working.values.join(" + ")} = ${amount}`];
  if (kind === "cost") return [t("working.half"), `${cash(run, stake)} ÷ 2 = ${cash(run, amount)}`];
  const [times, over] = outcome === "blackjack" ? run.blackjack_pays : multiple === 0.5 ? [1, 2] : [multiple, 1];
  const sum = [cash(run, stake), times > 1 && `× ${number(times)}`, over > 1 && `÷ ${number(over)}`].filter(Boolean);
  const reason = wager === "main" ? reasonForHand(working) : reasonForWager(wager, working);
  return [
    wager !== "main" && outcome !== "lose" ? t("working.pays", { reason, odds: t("slip.to_one", { multiple: number(multiple) }) }) : reason,
    spared && t("working.spared"),
    sum.length > 1 && `${sum.join(" ")} = ${cash(run, amount - rounding)}`,
    Boolean(rounding) && t(rounding < 0 ? "working.rounded_down" : "working.rounded_up", { amount: cash(run, amount) }),
  ].filter(Boolean);
}

function reasonForHand({ outcome, total, dealer, multiple }) {
  if (outcome === "bust") return t("working.bust", { total });
  if (outcome === "blackjack" || (outcome === "surrender" && multiple < 1)) return t(`outcome.${outcome}`);
  if (dealer === "blackjack" && outcome === "push") return t("working.both_blackjack");
  return typeof dealer === "number" ? t("working.against", { total, dealer }) : t(`working.dealer_${dealer}`);
}

function reasonForWager(wager, { outcome, dealer }) {
  if (wager === "insurance") return t(outcome === "win" ? "working.dealer_blackjack" : "working.no_blackjack");
  if (wager.startsWith("hyper")) return t(typeof dealer === "number" ? "working.dealer_has" : `working.dealer_${dealer}`, { dealer });
  return t(outcome === "lose" ? "working.no_prize" : `prize.${outcome}`);
}

/** Rounded down, so that only a run with no mistake shows 100%. */
export const accuracy = ({ right, asked }) => number(Math.floor((100 * right) / asked) / 100, { style: "percent" });

export const speed = ({ seconds }) =>
  seconds === null ? "–" : t("score.seconds", { seconds: number(seconds, { minimumFractionDigits: 1 }) });

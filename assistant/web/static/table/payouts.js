// What to take, push and pay: a slip on each box, and the order to work in.

import { houseOwes, isNothing, sum } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { list, money, number, t } from "../lib/words.js";
import { chip } from "./controls.js";
import { bettorName, cash, times, wagerLabel, wagerName } from "./labels.js";

const RUN_GAP = 6; // The room, in letters, of a run's shape and the arrow before it.
const DONE = { take: "taken", push: "push", pay: "paid" };

export const stepsOf = (view, box) => view.settlement.filter((step) => step.box === box);

/** Insurance has a stake of its own, which is paid 2 to 1 or simply taken. */
function odds(wager, multiple) {
  if (wager !== "insurance") return times(multiple);
  return multiple > 0 && t("slip.to_one", { multiple: number(multiple) });
}

/** A slip always names its wager, its hand and its bettors, wherever the box has more than one of them. */
export function slip(view, step) {
  const { action, box, wager, hand, multiple, bettors, cleared, in_doubt, checked } = step;
  const others = stepsOf(view, box);
  const done = view.paid.includes(box);
  const mispaid = view.mispays.some((mispay) => mispay.box === box);
  const split = others.some((other) => other.hand > 1);
  const what = wager !== "main" ? wagerName(wager) : split && hand && t("slip.hand", { hand });
  const isSide = !["main", "insurance"].includes(wager);
  const named = !isSide && others.some((other) => other.bettors.some(({ bettor }) => bettor > 1));
  const waits = ({ bettor }) =>
    view.wanted.some((each) => each.box === box && each.bettor === bettor && each.bet === (isSide ? wager : null)) &&
    (wager === "main" ? !Number.isInteger(multiple) : multiple > 0);
  const question = t(wager === "insurance" ? "stakes.main" : "stakes.which"); // Insurance is worked out from the main bet.
  const figureOf = (each) => (waits(each) ? h("span.wanted", question) : action !== "push" && each.amount !== null && h("span.amount", cash(each.amount)));
  return h(
    "span.slip",
    { class: [action, cleared && "cleared", in_doubt && "doubtful", done && "done", mispaid && "mispaid"] },
    (checked || done) && !mispaid && h("span.tick", { role: "img", "aria-label": t(done ? "slip.done" : "slip.checked") }),
    what && h("span.what", what),
    h(
      "span.verdict",
      h("span.action", t(`slip.${cleared || done ? DONE[action] : action}`), in_doubt && "?"),
      action !== "push" && odds(wager, multiple) && h("span.multiple", odds(wager, multiple)),
    ),
    bettors.map((each) => share(each, figureOf(each), named)),
  );
}

function share({ bettor, rounding, chips }, figure, named) {
  if (!figure && !named) return null;
  return h(
    "span.share",
    { class: named && "several" },
    named && h("span.who", bettorName(bettor)),
    figure,
    chips.length > 0 && h("span.chips", chips.map(([value, count]) => h("span.chip-stack", count > 1 && `${count}×`, chip(value)))),
    Boolean(rounding) && h("span.rounding", t("slip.rounded", { amount: cash(rounding, { signed: true }) })),
  );
}

/** A wager that would win, where only the croupier knows whether it was staked. */
export const ifStaked = (wager) =>
  h(
    "span.if-staked",
    h("b", wagerLabel(wager), wager.multiple && ` ${times(wager.multiple)}`),
    " ",
    h("span", t("stakes.if_staked")),
  );

/** "Take 7 and 2, push 4, pay 6 and 1": each run of the same action, with its boxes. */
export function order(view) {
  const runs = [];
  for (const { action, box, wager, in_doubt } of view.settlement.filter((step) => !step.cleared)) {
    const hyper = wager.startsWith("hyper");
    if (runs.at(-1)?.action !== action || runs.at(-1).hyper !== hyper)
      runs.push({ action, hyper, boxes: new Set() });
    runs.at(-1).boxes.add(in_doubt ? `${box}?` : box);
  }
  if (!runs.length) return null;
  const worded = runs.map(({ action, hyper, boxes }) => ({
    action,
    words: t(`slip.${action}`) + (hyper ? " Hyper" : ""),
    boxes: [...boxes].join(" · "),
  }));
  // A capital is about twice as wide as the average sign of a list of boxes.
  const length = worded.reduce((total, { words, boxes }) => total + 1.25 * words.length + 0.7 * boxes.length + RUN_GAP, 0);
  return h(
    "ol.order",
    { "aria-label": t("slip.order"), "--length": length },
    worded.map(({ action, words, boxes }) => h("li", { class: action }, h("span.action", words), " ", boxes)),
  );
}

/** What to do in place of a corrected payout, if the box's chips stand as the screen had said before. */
export function ifPaid(view, box) {
  const inDoubt = view.boxes[box - 1].in_doubt || stepsOf(view, box).some((step) => step.in_doubt);
  const round = view.settlement_round ?? view.round;
  const besideAnother = view.balances.some((balance) => balance.box === box && balance.round !== round);
  const line = (debt) => instead(debt, view.currency, inDoubt || debt.unconfirmed, besideAnother && round);
  return view.if_paid.filter((debt) => debt.box === box).map(line);
}

/** Its condition is on the box's chips all told, so only one such line can hold. `round` tells two rounds' apart. */
export const instead = (debt, currency, inDoubt, round) =>
  h(
    "span.if-paid",
    round && `${t("round", { round })} · `,
    t(isNothing(debt.moved) ? "slip.if_level" : houseOwes(debt.moved) ? "slip.if_up" : "slip.if_down", { amount: sum(debt.moved, currency) }),
    " ",
    h("b", isNothing(debt) ? t("slip.no_more") : t(houseOwes(debt) ? "slip.give" : "slip.take_back", { amount: sum(debt, currency) }), inDoubt && "?"),
  );

/** It makes no sound and calls nobody: put right before the next deal, it is no alert. */
export const mispayNote = ({ box, how, remedy }) =>
  h("p.note.remedy.mispay", { "data-id": box }, h("b", t(`mispay.${how}`, { box })), " ", remedy ?? t(`remedy.mispay_${how}`));

/** Its box and, from a bet sensor, the wager with what was placed and what was then seen. */
export function lateBetDetail({ box, stake }) {
  const amounts = stake && [stake.before, stake.after].map((amount) => money(amount, stake.currency)).join(" → ");
  const wager = stake && (stake.bet ? wagerName(stake.bet) : stake.bettor > 1 && bettorName(stake.bettor));
  return [t("box", { box }), wager, amounts].filter(Boolean).map((part) => ` · ${part}`);
}

/** One line for each kind of thing that a bet sensor said too late to change a stake. */
export function sensorNotes({ sensor_notes }) {
  const detail = ({ box, bettor, bet, amount }) =>
    [t("box", { box }), bet ? wagerName(bet) : bettor > 1 && bettorName(bettor), cash(amount)].filter(Boolean).join(" · ");
  const note = (kind) => {
    const wagers = sensor_notes.filter((each) => each.kind === kind).map(detail);
    return h("p.note.remedy", { "data-id": kind }, h("b", t(`sensor.${kind}.seen`), " · ", wagers.join(", "), "."), " ", t(`sensor.${kind}.advice`));
  };
  return [...new Set(sensor_notes.map(({ kind }) => kind))].map(note);
}

export function bustsToTake(view) {
  const boxes = view.boxes.filter(({ hands }) => hands.some((hand) => hand.take_now)).map(({ box, in_doubt }) => (in_doubt ? `${box}?` : box));
  const text = t("slip.bust_now", { boxes: list(boxes), count: boxes.length });
  return boxes.length > 0 && h("p.take.bust-now", h("span.action", text));
}

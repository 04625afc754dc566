// What rulings leave owing: one net amount a box, and the ways in which a supervisor closes it.

import { h } from "./dom.js";
import { money, number, t } from "./words.js";

/** A debt is an amount in minor units, and so many times a stake that was never keyed. */
export const houseOwes = ({ amount, stakes }) => (stakes || amount) > 0;

/** Unsigned, it is seen from the side of whoever is owed. */
export function sum(debt, currency, { signed = false } = {}) {
  const sign = signed || houseOwes(debt) ? 1 : -1;
  const multiple = number(sign * debt.stakes, { signDisplay: signed ? "exceptZero" : "auto" });
  const stakes = debt.stakes !== 0 && t("ruling.stakes", { multiple });
  const cash = money(((sign * debt.amount) / 100).toFixed(2), currency, { signed: signed || Boolean(stakes) });
  return [stakes, debt.amount !== 0 && cash].filter(Boolean).join(" ");
}

/** In French, a box's number beside an amount would read as its thousands. */
export const boxAndSum = (debt, currency) => t("box_and_amount", { box: debt.box, amount: sum(debt, currency, { signed: true }) });

export const isNothing = ({ amount, stakes }) => !amount && !stakes;

/** A balance that rests on a guess stays open until someone says what had moved. */
export const isOpen = (balance) => balance.unsure || !isNothing(balance);

export function debtInWords(debt, currency) {
  if (isNothing(debt)) return t("ruling.nothing_owed", debt);
  return t(houseOwes(debt) ? "ruling.house_owes" : "ruling.box_owes", { box: debt.box, amount: sum(debt, currency) });
}

/** What the box is so far up by, all told: "€50 down". "€50 taken" would read as one movement of chips. */
export function movedInWords(moved, currency) {
  if (isNothing(moved)) return t("ruling.moved.level");
  return t(houseOwes(moved) ? "ruling.moved.up" : "ruling.moved.down", { amount: sum(moved, currency) });
}

/** The product sees no chips, so a balance always comes with what it takes to have moved. */
export function basisInWords({ due, moved }, currency) {
  const result = isNothing(due) ? "even" : houseOwes(due) ? "wins" : "loses";
  return t("ruling.basis", { due: t(`ruling.due.${result}`, { amount: sum(due, currency) }), moved: movedInWords(moved, currency) });
}

const caseInWords = (reckoned, currency) =>
  t("ruling.if_moved", { moved: movedInWords(reckoned.moved, currency), debt: debtInWords(reckoned, currency) });

/** Some doubts are about whose chips they were, which the box's total does not tell. */
export const asksWhatMoved = ({ unsure, why }) => unsure && why !== "unnamed";

export const whyUnsure = ({ why }) => why && t(`ruling.why.${why}`);

/** The amount, its basis, and the other cases that may well hold. */
export const balanceInWords = (balance, currency, inDoubt = false) => [
  h("b", { class: isOpen(balance) && "warn" }, debtInWords(balance, currency), (inDoubt || balance.unsure) && " ?"),
  h("span.basis", basisInWords(balance, currency)),
  balance.why && h("span.basis.warn", whyUnsure(balance)),
  balance.instead.map((other) => h("span.basis.warn", caseInWords(other, currency))),
];

/** Each has a `label`, and the `line` that records it. */
const waysToClose = (round, debt) =>
  (isNothing(debt) ? [] : [houseOwes(debt) ? "paid" : "collected", "written-off"]).map((how) => ({
    label: t(`ruling.closed.${how}`),
    line: `owed ${round} ${debt.box} ${how}`,
  }));

/** The same, for saying which of the screen's orders was really carried out. */
const waysToRestate = (round, balance, currency) =>
  [...(balance.unsure ? [balance] : []), ...balance.otherwise].map(({ moved }) => ({
    label: t("ruling.in_fact", { moved: movedInWords(moved, currency) }),
    line: `moved ${round} ${balance.box} ${(moved.amount / 100).toFixed(2)} ${moved.stakes}x`,
  }));

/** What had moved comes first: until that is known, no amount is. */
export const waysToSettle = (round, balance, currency) =>
  balance.unsure
    ? (asksWhatMoved(balance) ? waysToRestate(round, balance, currency) : [])
    : [...waysToClose(round, balance), ...waysToRestate(round, balance, currency).map((way) => ({ ...way, quiet: true }))];

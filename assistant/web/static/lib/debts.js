// What rulings leave owing: one net amount a box, and the ways in which a supervisor closes it.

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

export const debtInWords = (debt, currency) =>
  t(houseOwes(debt) ? "ruling.house_owes" : "ruling.box_owes", { box: debt.box, amount: sum(debt, currency) });

/** Nobody told the product whether a result that it withdrew had been paid, so it gives the other amounts too. */
export function ifUnpaidInWords(debts, currency) {
  const one = (debt) => (debt.amount || debt.stakes ? debtInWords(debt, currency) : t("ruling.nothing_owed", debt));
  return t("ruling.if_unpaid", { amounts: debts.map(one).join(" · ") });
}

/** Each has a `label`, and the `line` that records it. */
export const waysToClose = (round, debt) =>
  [houseOwes(debt) ? "paid" : "collected", "written-off"].map((how) => ({
    label: t(`ruling.closed.${how}`),
    line: `owed ${round} ${debt.box} ${how}`,
  }));

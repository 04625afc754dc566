// Amounts, in whole minor units: as people type them, as a line writes them and as the page shows them.

import { money, number } from "../lib/words.js";

// Spaces may part the thousands. A point or a comma may not, since `1,000` reads two ways.
const TYPED = /^(\d{1,9}|\d{1,3}(?:\s\d{3}){1,2}|(?=[.,]\d))(?:[.,](\d{0,2}))?$/;
const NARROW_SPACE = "\u202f"; // Between French thousands, where it is too thin to see in this font.

/** Null if the text is no amount. */
export function parseAmount(text) {
  const [, whole, cents = ""] = text.trim().match(TYPED) ?? [];
  return whole === undefined ? null : Number(whole.replace(/\s/g, "")) * 100 + Number(cents.padEnd(2, "0"));
}

export function written(amount) {
  const digits = String(Math.abs(amount)).padStart(3, "0");
  return `${amount < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Always with its decimals, so that the Italian `1.000,00 €` cannot be read as one euro. */
export const shownText = (decimal, currency, { signed = false } = {}) =>
  number(decimal, {
    style: "currency",
    currency,
    minimumFractionDigits: 2,
    signDisplay: signed ? "exceptZero" : "auto",
  }).replaceAll(NARROW_SPACE, "\u00a0");

export const shown = (amount, ...how) => shownText(written(amount), ...how);

export const denomination = (value, currency) => money(written(value), currency);

export const totalOf = (counts) => counts.reduce((sum, [value, count]) => sum + value * count, 0);

// Where on the page one is, kept in the address so that a reload and the browser's Back both work.
//
// `#shift/12`, `#shifts`, `#fill/12`, `#fill/12/late`, `#entry/12/3`, `#reverse/12/3`. With no shift's number, as the
// display links here, a place is for the present shift. It is then tied to that one, so that a form which is left
// open cannot drift into the next.

import { h, pageData } from "../lib/dom.js";

export const KINDS = ["open", "fill", "credit", "cash", "close", "drop", "tips"];

const NAMES = [...KINDS, "shift", "shifts", "entry", "reverse"];

export const api = `/api/tables/${encodeURIComponent(pageData.table)}`;
export const display = `/table/${encodeURIComponent(pageData.table)}`;

export const addressOf = (...parts) => `#${parts.filter(Boolean).join("/")}`;

export const link = (text, to, ...style) => h("a.button", { href: addressOf(...to), class: style }, text);

/** `latest` is the view's `shift`. */
export function placeOf(hash, latest) {
  const [given, shift, detail] = hash.slice(1).split("/");
  const name = NAMES.includes(given) ? given : "shift";
  const present = (latest?.number ?? 0) + (name === "open" && !latest?.open);
  const named = /^[1-9]\d{0,8}$/.test(shift);
  const number = named ? Number(shift) : Math.max(present, 1);
  const tied = named || KINDS.includes(name);
  return {
    name,
    shift: number,
    entry: Number(detail),
    late: detail === "late",
    fromDisplay: !named,
    address: tied ? addressOf(name, number, detail) : addressOf(name),
  };
}

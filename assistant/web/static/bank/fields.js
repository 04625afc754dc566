// The inside of each form. Every field has a name, under which a draft keeps its text.
//
// An editor has an `element`, and `read()`, which brings its running figures up to date and returns what the fields
// now say: `{total, counts, slip}` or `{reason}`, or else `{fault}`. The fault is empty while nothing is typed.

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { denomination, parseAmount, shown, totalOf, written } from "./amounts.js";

const MAX_DENOMINATIONS = 40;
const MAX_TOTAL = 1e11;
const USUAL_BUY_INS = 9;

export const textField = (label, attributes) =>
  h("label.field", h("span", label), h("input", { autocomplete: "off", ...attributes }));

const option = (text, chosen, onclick) => h("button.button", { type: "button", "aria-pressed": `${chosen}`, onclick }, text);

const numeric = (keys) => ({ "data-keys": keys, inputmode: keys, enterkeyhint: "next", autocomplete: "off" });

/** Tells the form of a change that was not typed. */
export const announce = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

function checked(input, value) {
  input.setAttribute("aria-invalid", value === null && input.value.trim() !== "");
  return value;
}

const isWrong = (input) => input.getAttribute("aria-invalid") === "true";

function oneSum(label, fields) {
  const element = textField(label, { name: "sum", value: fields.sum, maxlength: 15, ...numeric("decimal") });
  const input = element.querySelector("input");

  function read() {
    const total = checked(input, parseAmount(input.value));
    return total === null ? { fault: isWrong(input) ? t("fault.amount") : "" } : { total, counts: [] };
  }

  return { element, input, read };
}

/** `value` is null in a row whose denomination is typed. */
function stackRow(key, value, fields, currency) {
  const field = (name, attributes) => h("input", { name, value: fields[name], ...attributes });
  const valueLabel = { "aria-label": t("count.value"), placeholder: t("count.value") };
  const typedValue = !value && field(`value ${key}`, { ...valueLabel, ...numeric("decimal") });
  const label = value ? t("count.of", { value: denomination(value, currency) }) : t("count.number");
  const count = field(`count ${key}`, { "aria-label": label, maxlength: 6, ...numeric("numeric") });
  const subtotal = h("output.number");

  /** `[value, count]`, null if it cannot be read, or undefined if no count is given. */
  function read() {
    const worth = value ?? checked(typedValue, parseAmount(typedValue.value) || null);
    const many = checked(count, /^\d+$/.test(count.value.trim()) ? Number(count.value) : null);
    const stack = worth && many !== null ? [worth, many] : null;
    subtotal.value = stack ? shown(totalOf([stack]), currency) : "";
    return stack || (count.value.trim() || typedValue.value?.trim() ? null : undefined);
  }

  const name = typedValue || h("span.denomination", denomination(value, currency));
  return { element: h(value ? "label.chip-count" : "div.chip-count", name, h("span.muted", "×"), count, subtotal), read };
}

function byDenomination(chips, fields, currency) {
  // A draft's own denominations stay, even if the house's have changed since.
  const keys = Object.keys(fields).flatMap((name) => name.match(/^count (.+)/)?.[1] ?? []);
  const values = [...new Set([...chips, ...keys.map(Number).filter(Boolean)])].sort((a, b) => b - a);
  const rows = [
    ...values.map((value) => stackRow(value, value, fields, currency)),
    ...keys.filter((key) => !Number(key)).map((key) => stackRow(key, null, fields, currency)),
  ];
  const list = h("div", rows.map((row) => row.element));
  const add = h("button.button.quiet", { type: "button", onclick: addRow }, t("count.add"));

  function addRow() {
    rows.push(stackRow(`other ${rows.length}`, null, {}, currency));
    list.append(rows.at(-1).element);
    rows.at(-1).element.querySelector("input").focus();
    announce(list);
  }

  function read() {
    add.disabled = rows.length >= MAX_DENOMINATIONS;
    const stacks = rows.map((row) => row.read()).filter((stack) => stack !== undefined);
    if (stacks.includes(null)) return { fault: t("fault.stack") };
    if (!stacks.length) return { fault: "" };
    const merged = new Map();
    for (const [value, count] of stacks) if (count) merged.set(value, count + (merged.get(value) ?? 0));
    const counts = [...merged].sort(([a], [b]) => b - a);
    return totalOf(counts) < MAX_TOTAL ? { total: totalOf(counts), counts } : { fault: t("fault.too_much") };
  }

  return { element: h("div.stack", list, add), read };
}

/** A count, by denomination or as one sum. Each way keeps its figures while the other is shown. */
export function countEditor({ chips, currency, hasSlip, startsAsSum }, fields) {
  const ways = { stacks: byDenomination(chips, fields, currency), sum: oneSum(t("count.amount"), fields) };
  const way = h("input", { type: "hidden", name: "way", value: fields.way ?? (startsAsSum ? "sum" : "stacks") });
  const slip = hasSlip && textField(t("count.slip"), { name: "slip", value: fields.slip, maxlength: 40, "data-keys": "text" });
  const switches = h("div.switches");

  function choose(name) {
    way.value = name;
    announce(way);
  }

  function read() {
    const button = (name) => option(t(`count.${name}`), name === way.value, () => choose(name));
    fill(switches, Object.keys(ways).map(button));
    for (const [name, { element }] of Object.entries(ways)) element.hidden = name !== way.value;
    // A line takes a slip's number as one word.
    const cageNumber = slip ? slip.querySelector("input").value.replaceAll("#", "").trim().replace(/\s+/g, "-") : "";
    return { ...ways[way.value].read(), slip: cageNumber };
  }

  return { element: h("div.stack", way, switches, ways.stacks.element, ways.sum.element, slip), read };
}

/** 10, 20, 50, 100 and so on, from the table's minimum. */
function usualBuyIns(minimum) {
  const series = [2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
  return series.filter((amount) => amount >= minimum).slice(0, USUAL_BUY_INS);
}

/** A button sets the amount and does not add to it, so that one touch too many does no harm. */
export function buyInEditor({ minimum, currency }, fields) {
  const sum = oneSum(t("count.other_amount"), fields);
  const usual = h("div.usual");

  function choose(amount) {
    sum.input.value = amount / 100;
    announce(sum.input);
  }

  function read() {
    const typed = sum.read();
    const button = (amount) => option(denomination(amount, currency), amount === typed.total, () => choose(amount));
    fill(usual, usualBuyIns(minimum).map(button));
    return { ...typed, slip: "" };
  }

  return { element: h("div.stack", usual, sum.element), read };
}

export function reasonEditor(fields) {
  const element = textField(t("reverse.reason"), { name: "reason", value: fields.reason, maxlength: 500 });

  function read() {
    const reason = element.querySelector("input").value.replace(/[\s\p{C}]+/gu, " ").trim();
    return reason ? { reason } : { fault: "" };
  }

  return { element, read };
}

/** The words of a line that say how much, from an editor or from an entry. */
export function chipsInLine({ total, counts }, slip) {
  const stacks = counts.map(([value, count]) => `${written(value)}x${count}`).join(" ");
  return (stacks || written(total)) + (slip ? ` slip ${slip}` : "");
}

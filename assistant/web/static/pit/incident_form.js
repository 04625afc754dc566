// Recording an incident. A mispay is about one wager, and is told as two directions and two amounts, so nobody
// types a minus sign.

import { h, toast } from "../lib/dom.js";
import { post, uniqueId } from "../lib/server.js";
import { language, t } from "../lib/words.js";
import { askInDialog, textField } from "./dialog.js";
import { mispaidBy } from "./log_items.js";
import { BOXES, gain, tableName, wagerAmong } from "./shared.js";

const SIGNS = { up: 1, level: 0, down: -1 };
const SEEN_BY_CAMERA = { paid: "up", taken: "down", unpaid: "level", left: "level" };

const forTyping = new Intl.NumberFormat(language, { useGrouping: false, minimumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" });

/**
 * `tables` are those to choose from. `round` is a round's record, which says what each wager was due, and `alert` is
 * the camera's. Resolves to whether an incident was recorded.
 */
export async function askForIncident({ tables, round, alert }) {
  const id = uniqueId(); // With it, one that is sent again counts once.
  const values = { kind: "mispay", table: tables.length === 1 ? tables[0].id : "", round: `${round?.number ?? ""}`, paid: SEEN_BY_CAMERA[alert?.how] };
  const boxesDue = Object.keys(round?.due ?? {});
  chooseBox(alert?.box ?? (boxesDue.length === 1 ? boxesDue[0] : undefined));

  function chooseBox(box) {
    values.box = box && `${box}`;
    if (round) chooseWager(wagersOf(round, box).length === 1 ? "0" : undefined);
  }

  function chooseWager(index) {
    values.wager = index;
    const due = Number(wagersOf(round, values.box)[index]?.net ?? NaN);
    values.due = Object.keys(SIGNS).find((way) => SIGNS[way] === Math.sign(due));
    values.due_amount = due ? forTyping.format(Math.abs(due)) : "";
  }

  function edited({ name, value }, form) {
    values[name] = value;
    if (name === "box") chooseBox(value);
    if (name === "wager") chooseWager(value);
    if (!endsOf(values).includes(values.end)) values.end = undefined;
    // Once touched, a control no longer follows its attributes.
    for (const control of form.querySelectorAll("input")) {
      if (control.type === "radio") control.checked = values[control.name] === control.value;
      else if (control.name !== name) control.value = values[control.name] ?? "";
    }
  }

  function send() {
    const lack = lackOf(values);
    if (lack) throw new Error(t(`incident.lacks.${lack}`));
    const { kind, table, text, end } = values;
    const what = kind === "mispay" ? { kind, box: Number(values.box), due: gainOf(values, "due"), paid: gainOf(values, "paid"), end, wager: named(wagersOf(round, values.box), values.wager) } : { kind };
    return post("/api/pit/incidents", { id, table, round: Number(values.round) || null, what, text });
  }

  const title = [t("incident.title"), tables.length === 1 && tableName(tables[0]), round && t("round", { round: round.number })].filter(Boolean).join(" · ");
  const fields = () => [
    h("div.row", { hidden: Boolean(round) }, tables.length > 1 && tableChoice(tables), typed(values, "round", t(values.kind === "mispay" ? "incident.round_needed" : "incident.round"), "numeric")),
    choice(values, "kind", null, ["mispay", "complaint", "note"], (kind) => t(`incident.kind.${kind}`)),
    h("div.stack", { hidden: values.kind !== "mispay" }, mispayFields(values, wagersOf(round, values.box), tables.find((table) => table.id === values.table)?.currency)),
    textField(t(`incident.text.${values.kind}`)),
  ];
  const sent = await askInDialog({ title, fields, edited, send, action: t("incident.record") });
  if (sent) toast(t("incident.sent"), "good");
  return sent;
}

const wagersOf = (round, box) => round?.due[box] ?? [];

/** A box's only wager needs no name, nor does a hand that was not split. */
function named(wagers, index) {
  if (wagers.length < 2 || !wagers[index]) return null;
  const { kind, bettor, hand } = wagers[index];
  return { kind, bettor, hand: (wagers.some((each) => each.hand > 1) && hand) || 0 };
}

function mispayFields(values, wagers, currency) {
  const wager = (index) => `${wagerAmong(wagers[index], wagers)} · ${gain(wagers[index], currency)}`;
  const movement = (name) => [
    choice(values, name, t(`incident.${name}.title`), Object.keys(SIGNS), (way) => t(`incident.${name}.${way}`)),
    h("div", { hidden: !SIGNS[values[name]] }, typed(values, `${name}_amount`, SIGNS[values[name]] ? t(`incident.${name}.amount.${values[name]}`) : "", "decimal")),
  ];
  const ends = endsOf(values);
  const gains = { due: gainOf(values, "due"), paid: gainOf(values, "paid"), currency };
  return [
    choice(values, "box", t("incident.box"), BOXES.map(String), (box) => box),
    h("div.one-a-line", { hidden: wagers.length < 2 }, wagers.length > 1 && choice(values, "wager", t("incident.wager"), Object.keys(wagers), wager)),
    h("p.muted", { hidden: wagers.length === 1 }, t("incident.one_wager")),
    movement("due"),
    movement("paid"),
    h("div", ends.length > 0 && choice(values, "end", h("b.warn", mispaidBy(gains)), ends, (end) => t(`incident.end.${end}`))),
  ];
}

function choice(values, name, legend, options, label) {
  const option = (value) => h("label", { "data-id": value }, h("input", { type: "radio", name, value, checked: values[name] === value }), label(value));
  return h("fieldset.choice", legend && h("legend", legend), h("div", options.map(option)));
}

const typed = (values, name, label, inputmode) =>
  h("label.field", h("span", label), h("input", { name, inputmode, value: values[name], maxlength: 14, autocomplete: "off" }));

const tableChoice = (tables) =>
  h(
    "label.field",
    h("span", t("column.table")),
    h("select", { name: "table" }, h("option"), tables.map((table) => h("option", { value: table.id }, tableName(table)))),
  );

/** In minor units, or NaN until it is whole. "1.500" is refused, since it is 1.50 to some and 1500 to others. */
function gainOf(values, name) {
  const sign = SIGNS[values[name]];
  const [, units, cents = ""] = (values[`${name}_amount`] ?? "").replace(/\s/g, "").match(/^(\d{1,9})(?:[.,](\d\d?))?$/) ?? [];
  return sign === 0 ? 0 : sign * (Number(units + cents.padEnd(2, "0")) || NaN);
}

function endsOf(values) {
  const over = gainOf(values, "paid") - gainOf(values, "due");
  return over ? [over > 0 ? "recovered" : "repaid", "written-off"] : [];
}

/** The first thing that keeps it from being recorded. */
function lackOf(values) {
  if (!values.table) return "table";
  if (values.kind === "mispay" && !/^\s*[1-9]\d{0,8}\s*$/.test(values.round)) return "mispaid_round";
  if (!/^\s*([1-9]\d{0,8})?\s*$/.test(values.round)) return "round";
  if (values.kind !== "mispay") return !values.text?.trim() && "text";
  if (!values.box) return "box";
  for (const name of ["due", "paid"]) {
    if (!values[name]) return name;
    if (Number.isNaN(gainOf(values, name))) return "amount";
  }
  return endsOf(values).length ? !values.end && "end" : "difference";
}

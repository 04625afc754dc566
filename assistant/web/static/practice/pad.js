// Where the trainee answers: by digits, or by cutting chips out of the tray.

import { h } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { button, chip, digitPad } from "../table/controls.js";
import { decimal, inMinorUnits } from "../table/labels.js";
import { answerText, cash, subjectName } from "./wording.js";

const TOTAL = /^\d{0,2}$/;
const AMOUNT = /^\d{0,12}(\.\d{0,2})?$/;

/** `type` gets the new text, and `answer` an action with its amount. */
export function pad(run, typed, { type, answer }) {
  const [kind, box] = run.subject;
  const isMoney = kind !== "total";
  const amount = /\d/.test(typed) ? (isMoney ? inMinorUnits(typed) : Number(typed)) : null;
  const edit = (change) => (isMoney ? AMOUNT : TOTAL).test(change(typed)) && type(change(typed));
  const add = (value) => () => edit(() => decimal(amount + value).replace(/\.00$/, ""));
  const point = number(0.5)[1];
  const isSplit = run.felt.boxes.find((each) => each.box === box)?.hands.length > 1;
  const trayChip = (value) =>
    button(chip(value), isMoney && add(value), { id: value, "aria-label": cash(run, value), "data-typing": true });
  return h(
    "section.pad",
    h(
      "div.question",
      h("h1", { "aria-live": "polite" }, h("small", subjectName(run, run.subject, isSplit)), " ", t(`ask.${kind}`)),
      h("output", { class: !typed && "muted" }, typed.replace(".", point) || "…"),
    ),
    run.drill !== "totals" && h("div.tray", { role: "group", "aria-label": t("ask.chips") }, run.chips.toReversed().map(trayChip)),
    digitPad(edit, { point: isMoney && point, empty: !typed }),
    h("div.replies", kind === "payout" ? settling(amount, answer) : saying(amount, answer)),
  );
}

const saying = (amount, answer) =>
  button(t("ok"), amount !== null && (() => answer("say", amount)), { key: "Enter", id: "say", style: "primary" });

/** Take with no amount takes the whole stake. */
const settling = (amount, answer) => [
  button(t("slip.take"), () => answer("take", amount || null), { key: "/", id: "take" }),
  button(t("slip.push"), () => answer("push", null), { key: "*", id: "push" }),
  button(t("slip.pay"), amount > 0 && (() => answer("pay", amount)), { key: "Enter", id: "pay", style: "primary" }),
];

/** A word on a right answer, which does not hold up the next question. */
export const praise = (run) =>
  run.verdict?.is_right &&
  h("p.praise", { role: "status", "data-id": run.number }, t("verdict.right", { answer: answerText(run, run.verdict.subject[0], run.verdict.right) }));

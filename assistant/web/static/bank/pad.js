// Digits on the page, for a table's own screen, which has no keyboard. A phone has no room, and shows its own.

import { h } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { announce } from "./fields.js";

const hasRoom = matchMedia("(min-width: 50rem)"); // As in bank.css.

const fieldsOf = (form) => [...form.querySelectorAll("[data-keys]")].filter((input) => input.offsetParent);

/** Where the pad is shown, it takes the place of a tablet's keyboard. */
export function chooseKeyboards(form) {
  for (const input of form.querySelectorAll("[data-keys]:not([data-keys=text])")) {
    input.inputMode = hasRoom.matches ? "none" : input.dataset.keys;
  }
}

export function focusNext(form) {
  const fields = fieldsOf(form);
  fields[fields.indexOf(document.activeElement) + 1]?.focus();
}

export function digitPad(form) {
  function edit(change) {
    const fields = fieldsOf(form);
    const focused = fields.find((field) => field === document.activeElement);
    const input = focused ?? fields.find((field) => field.name === "sum" || !field.value);
    if (!input) return;
    // What is selected is typed over, as on a keyboard, and so is a sum that a button gave.
    const text = change(focused && input.selectionEnd === input.selectionStart ? input.value : "");
    input.focus();
    if (input.maxLength < 0 || text.length <= input.maxLength) input.value = text;
    announce(input);
  }

  const keepFocus = (event) => event.preventDefault();
  const key = (text, onclick, label) =>
    h("button.button", { type: "button", tabindex: -1, onmousedown: keepFocus, onclick, "aria-label": label }, text);
  const typing = (text) => key(text, () => edit((typed) => typed + text));
  const decimalSign = number(0.5)[1];
  return h(
    "div.pad",
    [..."123456789", decimalSign, "0"].map(typing),
    key("⌫", () => edit((typed) => typed.slice(0, -1)), t("count.erase")),
    key(t("count.next"), () => focusNext(form)),
  );
}

// The dialog in which a supervisor rules on a round. What it sends is a line of the table log.

import { fill, h, toast } from "../lib/dom.js";
import { RulingEditor } from "../lib/ruling/editor.js";
import { get, post, uniqueId } from "../lib/server.js";
import { t } from "../lib/words.js";

const dialog = document.getElementById("ruling");

/** The pit has no keypad, so a `key` is left out. */
const button = (label, onclick, { key, style, ...attributes } = {}) =>
  h("button.button", { type: "button", onclick, disabled: !onclick, class: style, ...attributes }, h("span", label));

const field = (label, attributes) =>
  h("label.field", h("span", label), h("input", { required: true, autocomplete: "off", ...attributes }));

let drawn = null; // The editor that the dialog shows. One that was cancelled may still get an answer.

/**
 * `begin` may start the draft off, as a void for instance. `sent` is called once the pit has the ruling.
 * A round of a review has an `address` and a `title` of its own, and a `reason` to start from.
 */
export async function askForRuling(round, sent, begin) {
  const { address = `/api/pit/rounds/${round.id}`, title: heading = t("ruling.made", { round: round.number }) } = round;
  const id = uniqueId(); // With it, the pit tells a ruling that is sent again from one that was changed.
  const form = { amount: null, sending: false };
  const editor = new RulingEditor(round.number, {
    load: (line) => get(`${address}/preview?${new URLSearchParams({ line })}`),
    redraw: () => change({ amount: null }),
    button,
    askAmount: (title, choose) => {
      change({ amount: { title, choose } });
      dialog.querySelector("[name=amount]").focus();
    },
  });
  const { draft } = editor;

  function change(values) {
    Object.assign(form, values);
    if (drawn !== editor) return;
    const title = h("h2", { id: "ruling-title" }, heading);
    fill(dialog, h("div.stack", title, editor.draw(), h("div", form.amount && amountForm(form.amount)), reasonForm()));
  }

  const reasonForm = () =>
    h(
      "form.row",
      { onsubmit },
      field(t("ruling.reason"), { name: "reason", maxlength: 200, value: round.reason }),
      h("button.button.primary", { disabled: form.sending || Boolean(draft.obstacle) }, t("ruling.confirm")),
      button(t("ruling.start_again"), (draft.line || editor.selected) && (() => editor.clear())),
      button(t("cancel"), () => dialog.close(), { style: "quiet" }),
    );

  /** It names the round as it stood in the preview, since that is what was judged. */
  async function onsubmit(event) {
    event.preventDefault();
    const body = { id, version: draft.preview.version, line: draft.line, reason: event.target.reason.value };
    change({ sending: true });
    try {
      await post(`${address}/rulings`, body);
    } catch (error) {
      toast(error.message);
      await draft.refresh(); // It may have been recorded all the same.
      return change({ sending: false });
    }
    dialog.close();
    sent();
  }

  await (begin ? begin(draft) : draft.refresh());
  if (!draft.base) return toast(draft.failure.message);
  drawn = editor;
  dialog.replaceChildren();
  change({});
  dialog.showModal();
}

function amountForm({ title, choose }) {
  function onsubmit(event) {
    event.preventDefault();
    choose(event.target.amount.value.replace(/\s/g, ""));
  }
  const amount = field(title, { name: "amount", inputmode: "decimal", pattern: "[0-9\\s.,]+", maxlength: 12 });
  return h("form.row", { onsubmit }, amount, h("button.button", t("ok")));
}

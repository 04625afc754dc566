// A form in a dialog, which stays open with all that was typed until the server has taken it.

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const LONGEST_TEXT = 500;

/**
 * `fields()` is drawn anew after each edit. `send(form)` throws an error whose message is for the supervisor.
 * Resolves once the dialog has closed, to whether it was sent.
 */
export function askInDialog({ title, fields, action, send, edited = () => {} }) {
  const form = h("form.stack", { novalidate: true, onsubmit, oninput });
  const dialog = h("dialog.asking", { "aria-label": title }, form);
  let [sending, failure] = [false, null];

  function draw() {
    const cancel = h("button.button.quiet", { type: "button", onclick: () => dialog.close() }, t("cancel"));
    fill(
      form,
      // It takes the focus, or a phone's keyboard would open on the first field.
      h("h2", { tabindex: -1 }, title),
      h("div.stack", fields()),
      h("p.notice.bad", { role: "alert", hidden: !failure }, failure),
      h("div.row", h("button.button.primary", { disabled: sending }, action), cancel),
    );
  }

  function oninput({ target }) {
    failure = null;
    edited(target, form);
    draw();
  }

  async function onsubmit(event) {
    event.preventDefault();
    sending = true;
    draw();
    try {
      await send(form);
      dialog.close("sent");
    } catch (error) {
      [sending, failure] = [false, error.message];
      draw();
      form.lastChild.scrollIntoView({ block: "nearest" });
    }
  }

  draw();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "sent");
    };
  });
}

export const textField = (label, autofocus) =>
  h("label.field", { "data-id": "text" }, h("span", label), h("textarea", { name: "text", rows: 2, maxlength: LONGEST_TEXT, autofocus }));

/** For a comment or a reason, which must not be empty. */
export function askForText({ title, label, action, send }) {
  function sendText(form) {
    if (!form.text.value.trim()) throw new Error(t("incident.lacks.text"));
    return send(form.text.value);
  }
  return askInDialog({ title, action, fields: () => textField(label, true), send: sendText });
}

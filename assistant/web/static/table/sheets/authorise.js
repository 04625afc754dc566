// The last step of anything that only a supervisor may do: a reason where one is due, and a PIN.

import { h, pageData } from "../../lib/dom.js";
import { uniqueId } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { complain, submit } from "../commands.js";
import { button, digitFor, digitPad } from "../controls.js";
import { openSheet, redrawSheet, section } from "../sheet.js";

const REASONS = ["misdeal", "misread", "miskeyed", "dispute", "footage"];
const LONGEST_PIN = 12;
const ROUND_CHANGED = 409;

// Lines sent since the last answer came. One that is sent again keeps its id, so that it counts once.
const unanswered = new Map();

/**
 * Sends `line`, and calls `then` once it is on disk. A `ruling` is the editor that made the line: it needs a
 * reason, and its effect stays in view. `judged` is from the preview that any other line rests on.
 * `back` returns to the step before. `about` draws what is at stake, and `label` names the button that goes on.
 * With `anyone`, the house wants no PIN for this line.
 */
export function authorise(title, line, { ruling, judged, back, about, label, anyone, then, stillWanted = () => true }) {
  const needsPin = !(pageData.supervisor || anyone);
  const form = { chosen: "", pin: "", sending: false };

  function change(values) {
    Object.assign(form, values);
    redrawSheet();
  }

  function reason() {
    const typed = document.getElementById("reason")?.value.replaceAll("#", "").trim();
    return [form.chosen, typed].filter(Boolean).join(": ");
  }

  async function confirm() {
    const whole = ruling ? `${line} because ${reason()}` : line;
    if (!unanswered.has(whole)) unanswered.set(whole, uniqueId());
    change({ sending: true });
    try {
      await submit(whole, { id: unanswered.get(whole), pin: form.pin || undefined, judged: ruling?.draft.preview.judged ?? judged });
      unanswered.clear();
      document.getElementById("toasts").replaceChildren(); // A wrong PIN's notice would seem to be about this one.
      then();
    } catch (error) {
      complain(error);
      if (error.status === ROUND_CHANGED) return back();
      change({ pin: "", sending: false });
      ruling?.draft.refresh(); // It may have been recorded all the same.
    }
  }

  openSheet(() => {
    const reasoned = !ruling || (reason() && !ruling.draft.obstacle);
    const ready = !form.sending && reasoned && (form.pin || !needsPin);
    const record = button(label ?? t(ruling ? "ruling.confirm" : "ruling.authorise"), ready && confirm, { key: "Enter", style: "primary" });
    const left = h("div.stack", about && h("div.section", about()), ruling && reasons(form, change, needsPin), record);
    return stillWanted() && {
      title,
      next: back && [t("ruling.back"), back],
      body: [ruling?.effect(), h("div.entry", left, needsPin && pinPad(form, change))],
    };
  });
}

function reasons({ chosen }, change, needsPin) {
  const texts = REASONS.map((name) => t(`reason.${name}`));
  // With a PIN to type the digits are spoken for, so one key steps through the reasons.
  const following = (texts.indexOf(chosen) + 1) % texts.length;
  const option = (text, index) =>
    button(text, () => change({ chosen: text }), {
      key: needsPin ? index === following && "+" : digitFor(index),
      "aria-pressed": `${text === chosen}`,
    });
  const input = h("input", { id: "reason", maxlength: 200, autocomplete: "off", oninput: redrawSheet });
  return [
    section(t("ruling.reason"), h("div.choices", texts.map(option))),
    h("label.field", h("span", t("ruling.own_words")), input),
  ];
}

function pinPad({ pin }, change) {
  const edit = (edited) => change({ pin: edited(pin).slice(0, LONGEST_PIN) });
  return section(t("ruling.pin"), h("output.typed", "•".repeat(pin.length)), digitPad(edit, { empty: !pin }));
}

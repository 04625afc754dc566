// Calling the floor. The sheet is no higher than the keys and the strip, and a call then shows in the bar alone.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor } from "../controls.js";
import { screen } from "../screen.js";
import { openSheet, sendAndClose } from "../sheet.js";
import { openRulings } from "./rulings.js";

const REASONS = ["dispute", "fill", "buy-in", "cards", "relief"];

export function callButton({ calls }) {
  const call = calls.at(-1);
  const more = calls.length > 1 && h("b", `+${calls.length - 1}`);
  const label = call ? [h("span.state", progress(call)), more] : t("call.title");
  const tone = !call ? "quiet" : call.coming === null ? "waiting" : "answered";
  return button(label, openCalls, { id: "call", style: ["call", tone], "aria-live": "polite" });
}

function progress({ reason, coming }) {
  const values = { reason: t(`call.reason.${reason}`), name: coming };
  return t(coming === null ? "call.waiting" : coming ? "call.coming" : "call.answered", values);
}

export function openCalls() {
  function choice(reason, index) {
    const call = screen.view.calls.find((each) => each.reason === reason);
    const line = call ? `call ${reason} done` : `call ${reason}`;
    const label = call ? [h("small", progress(call)), t("call.end")] : t(`call.reason.${reason}`);
    return button(label, () => sendAndClose(line), { key: digitFor(index), id: line, style: call && "primary" });
  }
  openSheet(() => ({
    title: t("call.title"),
    beside: button(t("ruling.title"), () => openRulings(), { key: "*", id: "rulings", style: "quiet" }),
    body: h("div.choices.calling", REASONS.map(choice)),
  }));
}

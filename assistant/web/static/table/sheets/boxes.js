// Sheets with a button for each box, so that the keypad's 1 to 7 can reach them.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { button } from "../controls.js";
import { insuranceOf } from "../insurance.js";
import { byCode, screen } from "../screen.js";
import { closeSheet, liveRound, openSheet } from "../sheet.js";
import { openBox } from "./box.js";
import { openMenu } from "./menu.js";

export function openBoxes() {
  openSheet(() => ({
    title: t("boxes.which"),
    next: [t("menu.title"), openMenu],
    body: boxRow((box) => ({ press: () => openBox(liveRound(), box.box) })),
  }));
}

export function openSeating() {
  openToggles("boxes.seating", (box) => {
    const on = screen.view.phase === "betting" && box.in_play;
    return { on, action: on ? byCode(box.corrections, "not_in_play") : byCode(box.actions, "play") };
  });
}

export function openInsurance() {
  openToggles("question.who_insured", (box) => {
    const on = Boolean(box.bettors[0]?.insured);
    // The holder's actions come before those of the bettors behind.
    return { on, action: on ? byCode(box.corrections, "not_insured") : insuranceOf(box) };
  });
}

function openToggles(title, stateOf) {
  const toggle = (box) => {
    const { on, action } = stateOf(box);
    return { press: action && (() => send(action.line)), "aria-pressed": `${on}` };
  };
  openSheet(() => ({
    title: t(title),
    next: [t("boxes.stakes"), openBoxes],
    body: [boxRow(toggle), button(t("answer.done"), closeSheet, { key: "Enter", style: "primary" })],
  }));
}

function boxRow(describe) {
  const one = (box) => {
    const { press, ...attributes } = describe(box);
    return button(`${box.box}`, press, { key: `${box.box}`, "aria-label": t("box", box), ...attributes });
  };
  return h("div.box-row", screen.view.boxes.map(one));
}

// Sheets with a button for each box, so that the keypad's 1 to 7 can reach them.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { caughtUp, send } from "../commands.js";
import { button } from "../controls.js";
import { insuranceOf } from "../insurance.js";
import { byCode, inPlay, openingAction, screen } from "../screen.js";
import { closeSheet, liveRound, openSheet } from "../sheet.js";
import { openBox } from "./box.js";
import { openMenu } from "./menu.js";
import { redeals } from "./redeal.js";

/** `beside` draws what goes beside the title. */
export function openBoxes(beside) {
  openSheet(() => ({
    title: t("boxes.which"),
    beside: beside?.(),
    next: [t("menu.title"), openMenu],
    body: boxRow((box) => ({ press: () => openBox(liveRound(), box.box) })),
  }));
}

/** After a result it shows the boxes that will carry over, and the first change opens the next round. */
export function openSeating() {
  const seating = ({ in_play, actions, corrections }) =>
    in_play ? byCode(corrections, "not_in_play") : byCode(actions, "play");
  async function toggle(number) {
    const opening = openingAction(screen.view);
    if (opening) send(opening.line);
    if (!(await caughtUp())) return;
    const action = seating(screen.view.boxes[number - 1]);
    // A card may have come meanwhile.
    if (action && !redeals(screen.view, action)) send(action.line);
    else openBox(liveRound(), number);
  }
  openToggles("boxes.seating", (box) => ({ on: box.in_play, press: !inPlay(screen.view) && (() => toggle(box.box)) }));
}

export function openInsurance() {
  openToggles("question.who_insured", (box) => {
    const on = Boolean(box.bettors[0]?.insured);
    // The holder's actions come before those of the bettors behind.
    const action = on ? byCode(box.corrections, "not_insured") : insuranceOf(box);
    return { on, press: action && (() => send(action.line)) };
  });
}

function openToggles(title, stateOf) {
  const toggle = (box) => {
    const { on, press } = stateOf(box);
    return { press, "aria-pressed": `${on}` };
  };
  openSheet(() => ({
    title: t(title),
    next: [t("boxes.stakes"), () => openBoxes()],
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

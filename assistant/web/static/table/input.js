// Touches and the keypad. A key presses the button that shows it, so the two can never disagree.
// A press that does not count always says so: a lost Stand gives the next card to the wrong hand.

import { toast } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asPressedAt, caughtUp, isBehind } from "./commands.js";
import { keySign } from "./controls.js";
import { buzz } from "./sound.js";
import { isTooSoon } from "./stakes/surprises.js";

const BOUNCE_MS = 220; // A quick hand stands three boxes in a second. A bounce comes sooner than that.
const TYPING_BOUNCE_MS = 60; // 500 has the same digit twice.
const READING_MS = 400; // Nobody sees sooner that a button has become another.
const IMPATIENCE_MS = 700; // The same key this long after one that is still unanswered was pressed for it.
const BOUNCE_PX = 24;

// By position, so that Num Lock and the keyboard's layout do not matter.
const KEYPAD = {
  NumpadEnter: "Enter",
  NumpadAdd: "+",
  NumpadSubtract: "-",
  NumpadMultiply: "*",
  NumpadDivide: "/",
  NumpadDecimal: ".",
  NumpadComma: ".",
  Backspace: "-",
};

let last = { time: -Infinity };
let lastMeaning;
const held = []; // Presses that wait for the screen to show what the one before them did.
const meanings = new Map(); // Of each key: what it does, and when the table last made it do something else.

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointerup", ({ target }) => target.closest(".keys :disabled") && ignore("idle"));
  // A touched button must not keep the focus, or Enter would press it again.
  addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
}

/** Call it after each drawing. `expected` says that it shows the effect of the croupier's own press. */
export function noteMeanings(expected) {
  const before = new Map(meanings);
  meanings.clear();
  for (const button of document.querySelectorAll("main [data-key]:enabled")) {
    const was = before.get(button.dataset.key);
    const meaning = meaningOf(button);
    const surprises = was && was.meaning !== meaning && !(expected && was.meaning !== lastMeaning);
    meanings.set(button.dataset.key, { meaning, changed: surprises ? performance.now() : was?.changed });
  }
}

/** Stand means the same for every box, and each digit the same as the others. */
const meaningOf = (button) => button?.dataset.means ?? button?.dataset.id ?? button?.textContent;

function keyOf({ code, key, target, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return null;
  if (target.matches("input")) return key === "Enter" ? key : null;
  if (code === "Enter" && target.matches("button, a")) return null; // Someone has tabbed to it.
  if (code in KEYPAD) return KEYPAD[code];
  // A laptop has no keypad, so its signs count as they are typed.
  if (Object.values(KEYPAD).includes(key)) return key;
  return code.match(/^(?:Numpad|Digit)(\d)$/)?.[1];
}

const openDialog = () => document.querySelector("dialog[open]");
const buttonOf = (key) => (openDialog() ?? document.querySelector("main")).querySelector(`[data-key="${key}"]`);

function onKey(event) {
  const key = keyOf(event);
  if (key || (event.repeat && event.target.matches("button"))) event.preventDefault();
  if (!key) return;
  const press = { key, time: event.timeStamp, find: () => buttonOf(key) };
  const fault = event.repeat ? "held" : faultOf(press);
  if (fault) ignore(fault, key);
  else inTurn(press);
}

function onClick(event) {
  const button = event.target.closest("button");
  if (event.detail === 0 || !button) return;
  const row = () => [...document.querySelectorAll(".keys button")];
  const place = row().indexOf(button);
  const find = () => (place < 0 ? button : row()[place]);
  const press = { x: event.clientX, y: event.clientY, time: event.timeStamp, find };
  const fault = faultOf(press);
  // Any other button names its subject, so it need not wait. Those of the key row act on the hand in turn.
  if (!fault && (place < 0 || !(isBehind() || held.length))) return void (lastMeaning = meaningOf(button));
  event.stopPropagation();
  event.preventDefault();
  if (fault) ignore(fault);
  else inTurn(press);
}

/** A second tap is known by its place too, since the first may have put another button under the finger. */
function faultOf(press) {
  const button = press.find();
  const before = last;
  last = { ...press, button, meaning: meaningOf(button), typing: button?.hasAttribute("data-typing") };
  if (button && isTooSoon(button, press.time)) return "changed";
  const near = Math.hypot(press.x - before.x, press.y - before.y) < BOUNCE_PX;
  if (!near && !(press.key ? press.key === before.key : button === before.button)) return null;
  const since = press.time - before.time;
  if (since < (last.typing && before.typing ? TYPING_BOUNCE_MS : BOUNCE_MS)) return "bounce";
  if (!press.key && since < READING_MS && last.meaning !== before.meaning) return "changed";
  const inKeyRow = press.key || button.closest(".keys");
  return inKeyRow && since > IMPATIENCE_MS && isBehind() && !last.typing ? "busy" : null;
}

async function inTurn(press) {
  held.push(press);
  if (held.length > 1) return;
  while (held.length) {
    // What was keyed after a lost line would land on the wrong hand.
    if (isBehind() && !(await caughtUp())) return void held.splice(0);
    act(held.shift());
  }
}

function act({ key, time, find }) {
  const button = find();
  if (!button || button.disabled) return ignore("idle", key, button?.dataset.whyNot);
  const changed = !openDialog() && meanings.get(button.dataset.key)?.changed;
  if (changed && time < changed + READING_MS) return ignore("changed", key);
  lastMeaning = meaningOf(button);
  asPressedAt(Math.min(time, performance.now()), () => button.click());
  button.animate({ filter: ["brightness(1.7)", "none"] }, 250);
}

function ignore(why, key, ownWords) {
  toast(ownWords ?? t(`ignored.${why}`, { press: key ? t("ignored.key", { key: keySign(key) }) : t("ignored.touch") }), "warn");
  if (why !== "held") buzz();
}

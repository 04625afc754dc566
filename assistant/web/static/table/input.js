// Touches and the keypad. A key presses the button that shows it, so the two can never disagree.

const BOUNCE_MS = 400;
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

export function listen() {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick, { capture: true });
  // A touched button must not keep the focus, or Enter would press it again.
  addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
}

function keyOf({ code, key, target, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return null;
  if (target.matches("input")) return key === "Enter" ? key : null;
  if (code === "Enter" && target.matches("button, a")) return null; // Someone has tabbed to it.
  if (code in KEYPAD) return KEYPAD[code];
  // A laptop has no keypad, so its signs count as they are typed.
  if (Object.values(KEYPAD).includes(key)) return key;
  return code.match(/^(?:Numpad|Digit)(\d)$/)?.[1];
}

function onKey(event) {
  const key = keyOf(event);
  if (key || (event.repeat && event.target.matches("button"))) event.preventDefault();
  if (!key || event.repeat) return;
  const layer = document.querySelector("dialog[open]") ?? document;
  const button = layer.querySelector(`[data-key="${key}"]:not(dialog:not([open]) *)`);
  if (bounced({ key }, button, event) || !button || button.disabled) return;
  button.click();
  button.animate({ filter: ["brightness(1.7)", "none"] }, 250);
}

function onClick(event) {
  const byPointer = event.detail > 0;
  if (byPointer && bounced({ x: event.clientX, y: event.clientY }, event.target.closest("button"), event)) {
    event.stopPropagation();
    event.preventDefault();
  }
}

/** A second tap is known by its place too, since the first may have put another button under the finger. */
function bounced(press, button, { timeStamp: time }) {
  const near = Math.hypot(press.x - last.x, press.y - last.y) < BOUNCE_PX;
  const again = near || (press.key ? press.key === last.key : button && button === last.button);
  const typing = button?.hasAttribute("data-typing"); // 500 has the same digit twice.
  if (again && time - last.time < BOUNCE_MS && !(typing && last.typing)) return true;
  last = { ...press, time, button, typing };
  return false;
}

// Keeps the tiles in order of urgency, without moving one from under a finger.

const HOLD_MS = 1200; // After the last touch.
const DEAF_MS = 400; // A tap that lands this soon after a tile has moved was meant for another.

const byName = new Intl.Collator(undefined, { numeric: true });

export const byUrgency = (a, b) => a.urgency.rank - b.urgency.rank || a.urgency.within - b.urgency.within || byName.compare(a.id, b.id);

/** `wanted()` gives the board's children in order. Returns the function to call when that may have changed. */
export function keepInOrder(board, wanted) {
  let [touchedAt, pressed, timer] = [-Infinity, false, null];

  function arrange() {
    clearTimeout(timer);
    const wait = pressed ? HOLD_MS : touchedAt + HOLD_MS - performance.now();
    if (wait > 0) return (timer = setTimeout(arrange, wait));
    const [before, order] = [[...board.children], wanted()];
    const moved = order.filter((element, index) => element !== before[index] && element.isConnected);
    let next = board.firstElementChild;
    for (const element of order) {
      if (element === next) next = next.nextElementSibling;
      else board.insertBefore(element, next);
    }
    for (const element of moved) element.dataset.moved = "";
    if (moved.length) setTimeout(() => moved.forEach((element) => delete element.dataset.moved), DEAF_MS);
  }

  // A touch that turns into a scroll cancels its pointer, and goes on as `touchmove`.
  for (const type of ["pointerdown", "pointerup", "pointercancel", "touchmove"]) {
    addEventListener(type, () => ([touchedAt, pressed] = [performance.now(), type === "pointerdown"]), { passive: true });
  }
  addEventListener("contextmenu", () => (pressed = false)); // No `pointerup` follows.
  return arrange;
}

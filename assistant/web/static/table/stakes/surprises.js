// Another screen or a bet sensor can open a round, or answer the stake that this screen is asking for.
// A press that was meant for what showed before must not count for what shows now.

const NOTICING_MS = 800; // Nobody at this screen caused the change, so nobody was watching for it.
const OPENS_A_ROUND = /^(carry|repeat|next|bet|play)\b/;

let opening = null; // `{after}`: the round at whose end this screen asked for the next.
let unannounced = true; // A page that has just loaded opened no round.
const surprisedAt = { round: -Infinity, wager: -Infinity };

/** Whether the round was opened elsewhere, and nobody at this screen has shown that they know. */
export const isUnannounced = () => unannounced;

export const acknowledge = () => (unannounced = false);

/** `sent` fails if the line is refused, as when another screen was quicker. */
export function noteLine(line, { round, stage }, sent, redraw) {
  if (stage !== "over" || !OPENS_A_ROUND.test(line) || opening?.after === round) return;
  const mine = (opening = { after: round });
  sent.catch(() => {
    if (opening === mine) opening = null;
    if (!mine.shown) return;
    surprise();
    redraw();
  });
}

function surprise() {
  unannounced = true;
  surprisedAt.round = performance.now();
}

/** Call it when the round on the screen gives way to another. */
export function noteRound(before, view, isOwnPress) {
  unannounced = false;
  if (opening?.after === before.round && !opening.shown) return void (opening.shown = true);
  opening = null;
  if (view.stage === "betting" || !isOwnPress) surprise();
}

export const noteAnotherWager = () => (surprisedAt.wager = performance.now());

/** The rows act on whichever wager is asked for. The amounts under a wager name it, but not its round. */
export function isTooSoon(button, time) {
  const since = (what) => time < surprisedAt[what] + NOTICING_MS;
  if (button.closest("#offer, #chips")) return since("round") || since("wager");
  return Boolean(button.closest(".ladder")) && since("round");
}

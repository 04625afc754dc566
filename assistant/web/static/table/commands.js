// Sends the croupier's lines: one at a time, in order, and never later than they were meant.

import { toast } from "../lib/dom.js";
import { Refused, post, uniqueId } from "../lib/server.js";
import { t } from "../lib/words.js";
import { api, screen } from "./screen.js";

const LATE_MS = 2000;
const TIMEOUT_MS = 6000;
const CAUSES = {
  0: "refused.unanswered",
  401: "refused.signed_out",
  403: "refused.forbidden",
  409: "refused.changed",
  429: "refused.attempts",
  507: "disk.full",
};

const waiting = [];
let lateTimer, excused;

/** Resolves when the line is on disk, or throws `Refused`. An `id` that was used before changes nothing. */
export function submit(line, { id = uniqueId(), pin, judged } = {}) {
  return new Promise((resolve, reject) => {
    if (!screen.online) return reject(new Refused(0));
    waiting.push({ body: { id, line, pin, judged }, pressedAt: performance.now(), resolve, reject });
    if (waiting.length === 1) drain();
  });
}

/** As `submit`, but tells the croupier of a failure. A line pressed again while it waits is dropped. */
export function send(line) {
  if (waiting.some(({ body }) => body.line === line)) toast(t("refused.busy"), "warn");
  else submit(line).catch(complain);
}

/** The server writes English, so a refusal is put into words by its status. `causes` adds a route's own. */
export function complain({ status, message }, causes = {}) {
  const cause = causes[status] ?? CAUSES[status];
  toast(cause ? t(cause) : t("refused.other", { detail: message }));
}

/** The table holds a key behind a passing card for two seconds at most, so that earns it as long again. */
export function noteWait({ key_waits }) {
  excused ||= key_waits;
}

function expectAnswer() {
  const sayLate = () => showLate(true);
  excused = false;
  lateTimer = setTimeout(() => (excused ? (lateTimer = setTimeout(sayLate, LATE_MS)) : sayLate()), LATE_MS);
}

function stopExpecting() {
  clearTimeout(lateTimer);
  showLate(false);
}

// A popover, since the key may have been pressed in a dialog.
const showLate = (late) => document.getElementById("late").togglePopover(late);

async function drain() {
  document.body.classList.add("is-sending");
  while (waiting.length) {
    waiting[0].body.age = (performance.now() - waiting[0].pressedAt) / 1000; // Its place among the cards.
    try {
      if (!screen.online) throw new Refused(0);
      expectAnswer();
      await post(`${api}/commands`, waiting[0].body, { timeout: TIMEOUT_MS }).finally(stopExpecting);
      waiting.shift().resolve();
    } catch (error) {
      // What was keyed after a lost line would land on the wrong hand.
      for (const { reject } of waiting.splice(0)) reject(error);
    }
  }
  document.body.classList.remove("is-sending");
}

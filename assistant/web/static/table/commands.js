// Sends the croupier's lines: one at a time, in order, and never later than they were meant.

import { pageData, toast } from "../lib/dom.js";
import { Refused, onServerClock, post, uniqueId } from "../lib/server.js";
import { knows, t } from "../lib/words.js";
import { api, inPlay, screen } from "./screen.js";
import { noteLine } from "./stakes/surprises.js";

const LATE_MS = 2000;
const TIMEOUT_MS = 6000;
const RETRY_MS = 1000;
const LOST_KEY = `lost key at ${api}`; // Names the line that reports it. It is stored, to outlive a reload.
const LOSSES = [0, 401, 507]; // The line was meant and may have been right, but the table may not have it.
const OWN_WORDS = { 0: "refused.unanswered", 507: "disk.full" }; // By status, where a croupier needs other advice.
const BESIDE_THE_GAME = /^(bank|call) /; // Losing one of these moves no card.

const waiting = [];
let lateTimer, excused, askForPin, heldSince, reporting;
let answered = 0; // The journal entry that the screen must reach to show every line that has been answered.
const catchingUp = [];

/** Whether a line has been sent whose effect the screen does not show yet. */
export const isBehind = () => waiting.length > 0 || answered > (screen.view?.seq ?? 0);

/** Resolves once the screen is no longer behind: with false, if that is because a line failed. */
export const caughtUp = () => new Promise((resolve) => (isBehind() ? catchingUp.push(resolve) : resolve(true)));

function release(succeeded) {
  document.body.classList.toggle("is-sending", isBehind());
  if (!succeeded || !isBehind()) for (const resolve of catchingUp.splice(0)) resolve(succeeded);
}

/** A press that waited for the screen keeps its place among the cards, by the time at which it was made. */
export function asPressedAt(time, act) {
  heldSince = time;
  try {
    act();
  } finally {
    heldSince = undefined;
  }
}

/** `ask` gets any sent line that only a supervisor may give. */
export const whenForbidden = (ask) => (askForPin = ask);

/** Resolves when the line is on disk, or throws `Refused`. An `id` that was used before changes nothing. */
export function submit(line, { id = uniqueId(), pin, judged } = {}) {
  const { view } = screen;
  const sent = new Promise((resolve, reject) => {
    if (!screen.online) return reject(new Refused(0));
    const from = { shown: view && [view.round, view.stage], screen: pageData.stakesOnly ? "tablet" : "keypad" };
    waiting.push({ body: { id, line, pin, judged, ...from }, pressedAt: heldSince ?? performance.now(), resolve, reject });
    if (waiting.length === 1) drain();
  });
  if (view) noteLine(line, view, sent, screen.redraw);
  sent.catch(({ status }) => {
    if (!(LOSSES.includes(status) && view && inPlay(view)) || BESIDE_THE_GAME.test(line)) return;
    sessionStorage.setItem(LOST_KEY, `answer ${view.round} lagged`);
    reportLostKey();
  });
  return sent;
}

/** Cards may have gone to the wrong hand since, so the round is put in doubt. The key itself would come too late. */
async function reportLostKey() {
  const line = sessionStorage.getItem(LOST_KEY);
  if (!line || reporting || !screen.online) return;
  reporting = true;
  const { status } = await post(`${api}/commands`, { id: uniqueId(), line }, { timeout: TIMEOUT_MS }).catch((error) => error);
  if (!LOSSES.includes(status) && sessionStorage.getItem(LOST_KEY) === line) sessionStorage.removeItem(LOST_KEY);
  reporting = false;
  setTimeout(reportLostKey, RETRY_MS);
}

/**
 * As `submit`, but tells the croupier of a failure. A line pressed again while it waits is dropped.
 * `summary` says what a line that is not about the round would do, should a supervisor be asked for a PIN.
 */
export function send(line, summary) {
  const needsPin = ({ cause }) => cause?.endsWith("_supervisor");
  if (waiting.some(({ body }) => body.line === line)) toast(t("refused.busy"), "warn");
  else submit(line).catch((error) => (needsPin(error) ? askForPin(line, error, summary) : complain(error)));
}

/** A refusal's detail is for programs, and may quote the table log. `byStatus` gives a route's own words. */
export function complain({ status, cause, message }, byStatus = {}) {
  const own = byStatus[status] ?? OWN_WORDS[status];
  toast(own ? t(own) : knows(`refusal.${cause}`) ? message : t("refused.other"));
}

/** The table holds a key behind a passing card for two seconds at most, so that earns it as long again. */
export function noteView({ key_waits }) {
  excused ||= key_waits;
  release(true);
}

/** A server that comes back may have another journal. */
export function noteConnection() {
  answered = 0;
  if (screen.online) reportLostKey();
  else release(false);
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
    waiting[0].body.pressed = onServerClock(waiting[0].pressedAt); // Its place among the cards.
    try {
      if (!screen.online) throw new Refused(0);
      expectAnswer();
      ({ seq: answered } = await post(`${api}/commands`, waiting[0].body, { timeout: TIMEOUT_MS }).finally(stopExpecting));
      waiting.shift().resolve();
    } catch (error) {
      // What was keyed after a lost line would land on the wrong hand.
      for (const { reject } of waiting.splice(0)) reject(error);
      release(false);
    }
  }
  release(true);
}

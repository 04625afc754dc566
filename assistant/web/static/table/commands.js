// Sends the croupier's lines: one at a time, in order, and never later than they were meant.

import { toast } from "../lib/dom.js";
import { Refused, post, uniqueId } from "../lib/server.js";
import { t } from "../lib/words.js";
import { api, screen } from "./screen.js";

const TIMEOUT_MS = 6000; // A key may wait two seconds behind a card that is passing.
const CAUSES = {
  0: "refused.unanswered",
  401: "refused.signed_out",
  403: "refused.forbidden",
  409: "refused.changed",
  429: "refused.attempts",
  507: "disk.full",
};

const waiting = [];

/** Resolves when the line is on disk, or throws `Refused`. An `id` that was used before changes nothing. */
export function submit(line, { id = uniqueId(), pin, judged } = {}) {
  return new Promise((resolve, reject) => {
    if (!screen.online) return reject(new Refused(0));
    waiting.push({ body: { id, line, pin, judged }, resolve, reject });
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

async function drain() {
  document.body.classList.add("is-sending");
  while (waiting.length) {
    try {
      if (!screen.online) throw new Refused(0);
      await post(`${api}/commands`, waiting[0].body, { timeout: TIMEOUT_MS });
      waiting.shift().resolve();
    } catch (error) {
      // What was keyed after a lost line would land on the wrong hand.
      for (const { reject } of waiting.splice(0)) reject(error);
    }
  }
  document.body.classList.remove("is-sending");
}

// What has been typed into a form, kept in the browser until it is entered. PINs and passwords never are.
//
// A draft has one id for life, and the table takes an id once. So however often it is sent, and however it is
// changed after an answer was lost, it makes one entry at most.

import { pageData } from "../lib/dom.js";
import { uniqueId } from "../lib/server.js";

const PREFIX = "bank draft/";
const KEPT_MS = 7 * 24 * 3600 * 1000;

const stored = (key) => JSON.parse(localStorage.getItem(key));

export class Draft {
  #key;

  constructor({ name, shift, entry }) {
    this.#key = PREFIX + [pageData.table, shift, name, entry || ""].join("/");
    Object.assign(this, { id: uniqueId(), fields: {}, saved: null, unanswered: false }, stored(this.#key));
  }

  get hasWork() {
    return Object.entries(this.fields).some(([name, text]) => text && name !== "way");
  }

  save(changes) {
    Object.assign(this, changes, { saved: Date.now() });
    if (this.#key) localStorage.setItem(this.#key, JSON.stringify(this));
  }

  forget() {
    localStorage.removeItem(this.#key);
    this.#key = null; // Its answer may yet come.
  }

  /** The entry of the shift that this draft made or reversed, if it reached the table. */
  entryIn({ entries }) {
    return entries.find(({ signed, reversed }) => [signed.command, reversed?.command].includes(this.id));
  }
}

for (const key of Object.keys(localStorage)) {
  if (key.startsWith(PREFIX) && Date.now() - stored(key).saved > KEPT_MS) localStorage.removeItem(key);
}

// A ruling before it is given, and the server's word on what it would do.
// It is one of three things: an edited picture of the hands, a completion, or a ready-made line.

import { handsOf, holdsLine } from "../holds.js";

const MALFORMED = 422;

export class Draft {
  /** The round as it stands. */
  base = null;
  /** The round as the ruling would leave it. It lags behind an edit until the server has answered. */
  preview = null;
  /** Why there is no preview, if the server refused one. */
  failure = null;

  #edited = {}; // Only the boxes that were touched, so that the others follow play.
  #restated = [];
  #dealerTakes = null;
  #given = null;
  #previewed = null;
  #asked = 0;

  /** `load(line)` fetches a preview, or with no line the round. `changed` is called whenever there is news. */
  constructor(round, load, changed) {
    Object.assign(this, { round, load, changed });
  }

  /** The ruling without its reason, or null while there is none. */
  get line() {
    if (this.#given) return this.#given;
    if (this.completing) return ["complete", this.round, ...this.#dealerTakes].join(" ");
    const holds = this.base && holdsLine(handsOf(this.base.view), this.hands, this.#restated);
    return holds && `amend ${this.round} ${holds}`;
  }

  get hands() {
    return { ...handsOf((this.editable ? this.base : this.preview).view), ...this.#edited };
  }

  get editable() {
    return !this.#given && !this.completing;
  }

  get completing() {
    return this.#dealerTakes !== null;
  }

  get voiding() {
    return this.#given === this.#voidLine;
  }

  get #voidLine() {
    return `void ${this.round}`;
  }

  get upToDate() {
    return this.#previewed === this.line && !this.failure;
  }

  /** Why it cannot be confirmed, as the name of a message. Null if it can. */
  get obstacle() {
    if (this.failure) return this.failure.status === MALFORMED ? "ruling.no_fit" : "ruling.no_preview";
    if (!this.line) return Object.keys(this.#edited).length ? "ruling.no_change" : "ruling.how";
    if (!this.upToDate) return "ruling.working";
    if (!this.preview.fits) return "ruling.no_fit";
    return this.preview.changes ? null : "ruling.no_change";
  }

  /** Takes the whole picture. The boxes in `restated` are stated even if they are unchanged. */
  edit(hands, restated = []) {
    const before = this.hands;
    for (const box in hands) {
      if (JSON.stringify(hands[box]) !== JSON.stringify(before[box])) this.#edited[box] = hands[box];
    }
    this.#restated.push(...restated);
    return this.refresh();
  }

  give(line) {
    this.#given = line;
    return this.refresh();
  }

  void() {
    return this.give(this.#voidLine);
  }

  amend(line) {
    return this.give(`amend ${this.round} ${line}`);
  }

  /** Every hand stands, and the dealer takes these cards after any named so far. */
  complete(...faces) {
    this.#dealerTakes = [...(this.#dealerTakes ?? []), ...faces];
    return this.refresh();
  }

  clear() {
    [this.#edited, this.#restated, this.#dealerTakes, this.#given] = [{}, [], null, null];
    return this.refresh();
  }

  /** The round is fetched each time: play may have gone on, or a ruling whose answer was lost been recorded. */
  async refresh() {
    const asked = ++this.#asked;
    const overtaken = () => asked !== this.#asked;
    if (this.base) this.changed();
    try {
      const base = await this.load("");
      if (overtaken()) return;
      this.base = base;
      this.preview ??= base;
      if (base.status === "settled") this.#dealerTakes = null;
      const { line } = this;
      const preview = line ? await this.load(`${line} because preview`) : base;
      if (overtaken()) return;
      [this.preview, this.#previewed, this.failure] = [preview, line, null];
    } catch (error) {
      if (overtaken()) return;
      this.failure = error;
    }
    if (this.base) this.changed();
  }
}

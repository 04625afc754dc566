// Where a supervisor makes up a ruling and sees what it would do, at the table and in the pit alike.
// Whoever shows it asks for the reason and sends `draft.line`.

import { balanceInWords, boxAndSum, isOpen } from "../debts.js";
import { h } from "../dom.js";
import { DEALER } from "../holds.js";
import { list, t } from "../words.js";
import { doubt, namingTools } from "./doubts.js";
import { Draft } from "./draft.js";
import { picture, placeName } from "./picture.js";
import { cardTools, handTools, valueKeys, wagerTools } from "./tools.js";

export class RulingEditor {
  /** What the tools act on: a hand `{box, hand}`, its card `at`, its box's `wagers`, or a card for `naming`. */
  selected = null;
  /** Whether the empty boxes are offered. */
  seating = false;

  /** `button(label, press, options)` and `askAmount(title, choose)` are those of the screen that shows it. */
  constructor(round, { load, redraw, button, askAmount }) {
    Object.assign(this, { draft: new Draft(round, load, redraw), redraw, button, askAmount });
  }

  /** Touching the same thing again lets go of it. */
  touch(subject) {
    this.selected = JSON.stringify(subject) === JSON.stringify(this.selected) ? null : subject;
    this.seating = false;
    this.redraw();
  }

  /** If the edit leaves a hand short, the keys turn to that hand, unless something else has been touched since. */
  async edit(hands, selected = null, restated = []) {
    this.selected = selected;
    await this.draft.edit(hands, restated);
    const short = this.draft.upToDate && shortHand(this.draft.preview);
    if (!short || this.selected !== selected) return;
    this.selected = short;
    this.redraw();
  }

  amend(line) {
    this.selected = null;
    return this.draft.amend(line);
  }

  clear() {
    [this.selected, this.seating] = [null, false];
    return this.draft.clear();
  }

  draw() {
    if (!this.#selectionExists()) this.selected = null;
    return h("div.ruling-editor", picture(this), h("div.ruling-toolbox", this.#tools()), this.effect());
  }

  /** What the ruling would do to each box's money, or why it cannot be given. */
  effect() {
    const { obstacle, preview, base, voiding } = this.draft;
    const say = (...content) => h("div.ruling-effect", { role: "status" }, content);
    if (obstacle) return say(h("p.muted", t(obstacle)));
    if (preview.turns_hole) return say(h("p.warn", t("ruling.turns_hole")));
    const short = shortHand(preview);
    if (short) return say(h("p.warn", t("ruling.short", { place: placeName(short) })));
    const { difference, balances, view } = preview;
    const changes = difference.map((each) => boxAndSum(each, view.currency));
    const doubted = view.boxes.filter(({ in_doubt }) => in_doubt).map(({ box }) => box);
    // A difference alone would read as an amount to pay, even where the box has had it already.
    const isWorthSaying = (balance) => isOpen(balance) || difference.some(({ box }) => box === balance.box);
    return say(
      voiding && h("p", t(!base.status && balances.some(isOpen) && !balances.some(({ unsure }) => unsure) ? "ruling.bust_owed_back" : "ruling.stakes_go_back")),
      h("p", changes.length ? t("ruling.difference", { changes: changes.join(" · ") }) : t("ruling.same_money")),
      balances.filter(isWorthSaying).map((balance) => h("p.balance", balanceInWords(balance, view.currency, doubted.includes(balance.box)))),
      doubted.length > 0 && h("p.warn", t("ruling.in_doubt", { count: doubted.length, boxes: list(doubted) })),
    );
  }

  /** Play goes on meanwhile, and may take away the hand or the card. */
  #selectionExists() {
    const { box, hand, at } = this.selected ?? {};
    const hands = this.draft.hands[box]?.hands;
    return at === undefined ? !hands || hand <= hands.length : at < hands?.[hand - 1]?.faces.length;
  }

  #tools() {
    const { draft, selected } = this;
    if (draft.completing) {
      const due = draft.preview.status !== "settled";
      return due && valueKeys(this, t("ruling.dealer_takes"), (face) => draft.complete(face));
    }
    if (selected?.naming) return namingTools(this);
    if (selected?.wagers) return wagerTools(this);
    if (selected) return selected.at === undefined ? handTools(this) : cardTools(this);
    return !draft.line && [doubt(this), h("div.ruling-tools", this.#wholeRound())];
  }

  #wholeRound() {
    const { draft, button } = this;
    const { status, view } = draft.base;
    const allow = ({ box, line, action, number }, index) => {
      const label = t("ruling.allow_action", { box, action: action ? t(`ruling.action.${action}`) : line });
      return button(label, () => draft.give(`allow ${draft.round} ${number}`), { key: ["8", "9"][index] });
    };
    const seat = () => {
      this.seating = !this.seating;
      this.redraw();
    };
    return (
      status !== "void" && [
        status !== "settled" && button(t("ruling.complete"), () => draft.complete(), { key: "." }),
        view.alerts.filter(({ kind, allowed }) => kind === "illegal_action" && !allowed).map(allow),
        view.boxes.some(({ in_play }) => !in_play) && button(t("ruling.another_box"), seat),
        button(t("ruling.void"), () => draft.void(), { key: "+", style: "danger" }),
      ]
    );
  }
}

/** The preview names it as a line would: "D", "3" or "3.2". */
function shortHand({ short }) {
  if (!short) return null;
  const [box, hand = 1] = short === "D" ? [DEALER] : short.split(".").map(Number);
  return { box, hand };
}

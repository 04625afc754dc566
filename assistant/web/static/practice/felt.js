// The cards and chips of a drill's round, with whatever is asked about lit up.

import { card } from "../lib/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { chip } from "../table/controls.js";
import { wagerName } from "../table/labels.js";
import { DEALER, answerText } from "./wording.js";

/** `stacks` are pairs of a chip's value and its count. */
export const chips = (stacks) =>
  h("span.chips", stacks.map(([value, count]) => h("span.chip-stack", count > 1 && `${count}×`, chip(value))));

export function felt(run) {
  const [kind, box] = run.subject;
  return h(
    "section.drill-felt",
    { "data-id": `${run.id} ${run.round}`, class: run.felt.boxes.length > 1 && "several-boxes" },
    h("div.dealer", h("span.eyebrow", t("dealer")), hand(run.felt.dealer, kind === "total" && box === DEALER)),
    h("div.seats", run.felt.boxes.map((each) => seat(run, each))),
  );
}

function seat(run, { box, hands, wagers }) {
  const [kind, askedBox, askedHand, askedWager] = run.subject;
  const here = box === askedBox;
  const lying = (each) => wager(run, each, here && each.wager === askedWager && each.hand === askedHand);
  return h(
    "div.seat",
    { role: "group", "aria-label": t("box", { box }), class: here && "current", "data-box": box },
    run.drill === "rounds" && h("span.eyebrow", t("box", { box })),
    h(
      "div.hands",
      hands.map((each, index) =>
        h(
          "div.played",
          hand(each, here && kind === "total" && askedHand === index + 1),
          run.drill !== "totals" && wagers.filter(({ hand }) => hand === index + 1).map(lying),
        ),
      ),
    ),
    h("div.others", wagers.filter(({ hand }) => !hand).map(lying)),
  );
}

const hand = ({ cards, total, surrendered }, asked) =>
  h(
    "div.held",
    { class: asked && "asked", "--count": cards.length },
    h("span.fan", cards.map(card)),
    h("b.count", total ?? (asked && "?")),
    surrendered && h("span.badge", t("outcome.surrender")),
  );

const wager = (run, { wager, stacks, settled }, asked) =>
  h(
    "div.wager",
    { class: [asked && "asked", settled?.[0]], "data-wager": wager },
    wager !== "main" && h("span.what", wagerName(wager)),
    h("span.stacks", stacks.map(chips)),
    stacks.length > 1 && h("span.what", t("hand.doubled")),
    settled && h("span.action", answerText(run, "payout", settled)),
  );

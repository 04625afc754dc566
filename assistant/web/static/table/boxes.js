// The seven boxes as the dealer sees them: stake, hands, and what to take or pay.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button } from "./controls.js";
import { handButton } from "./hand.js";
import { insuranceKey, insuranceOf } from "./insurance.js";
import { cash, total } from "./labels.js";
import { owedSlips } from "./owed.js";
import { ifPaid, ifStaked, slip, stepsOf } from "./payouts.js";
import { byCode, cardsOf } from "./screen.js";
import { liveRound } from "./sheet.js";
import { openBox } from "./sheets/box.js";
import { choose, isTarget, keysAllStakes, takesBets, wagersOn, wantedIn } from "./stakes/entry.js";
import { ALL_ROWS, amountsUnder, wagerButton } from "./stakes/wagers.js";

const DENSITIES = ["roomy", "snug", "tight", "terse", "packed", "bare", "stripped"];
const MOST_WIDE = 2;

export const boxes = (view) => view.boxes.map((box) => column(view, box));

/** Draws each box as large as what lies on it allows. A few crowded ones take width from the others. */
export function fitBoxes(felt) {
  const all = [...felt.querySelectorAll(".box")];
  for (const box of all) box.classList.remove("wide");
  shrinkToFit(all);
  const hasRoom = all.some((box) => !box.matches(".in-play"));
  const crowded = all.filter((box) => (hasRoom ? box.matches(".packed") : overflows(box)));
  if (crowded.length === 0 || crowded.length > MOST_WIDE || felt.querySelector(".keyable")) return;
  for (const box of crowded) box.classList.add("wide");
  shrinkToFit(all);
}

const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/** Each density adds to those before it. */
function shrinkToFit(crowded) {
  for (const box of crowded) box.classList.remove(...DENSITIES);
  for (const density of DENSITIES) {
    for (const box of crowded) box.classList.add(density);
    crowded = crowded.filter(overflows);
  }
}

function column(view, box) {
  const open = () => openBox(liveRound(), box.box);
  const insure = insuranceOf(box);
  const numeral = h("span.box-number", { role: "img", "aria-label": t("box", box) }, box.box);
  const wanted = wantedIn(view).filter((wager) => wager.box === box.box);
  const slips = [
    ...stepsOf(view, box.box).map((step) => slip(view, step)),
    ...ifPaid(view, box.box),
    ...wanted.filter(({ on_record }) => !on_record).map(ifStaked),
  ];
  const asked = wanted.findIndex((wager) => isTarget(view, wager));
  const onSlips = wanted.length > 0 ? () => choose(wanted[(asked + 1) % wanted.length]) : open;
  const keyable = (wager, index) => [
    wagerButton(view, wager, index === 0 && numeral),
    amountsUnder(view, wager, (each) => rowsFor(view, each)),
  ];
  const hands = box.hands.filter(({ cards }) => cards.length);
  return h(
    "div.box",
    {
      role: "group",
      "aria-label": t("box", box),
      "data-box": box.box,
      class: [box.in_play && "in-play", box.turn && "turn", box.in_doubt && "in-doubt"],
    },
    keysAllStakes(view) && takesBets(view)
      ? wagersOn(box).map(keyable)
      : h("button.spot", { type: "button", onclick: takesBets(view) && !box.in_play ? () => join(box) : open }, numeral, stakes(box), box.in_doubt && doubtMark()),
    hands.map((each) => hand(each, box)),
    hands.length === 0 && cardsOf(view).length > 0 && emptyHand(box),
    insure &&
      button(t("keys.insure"), () => send(insure.line), {
        key: insuranceKey(view, box),
        id: insure.line,
        style: ["quiet", "insure"],
        "data-means": "insure",
      }),
    owedSlips(view, box.box),
    slips.length > 0 && h("button.slips", { type: "button", onclick: onSlips, class: asked >= 0 && "asked" }, slips),
  );
}

/** A box has room for the holder's presets, and for one further wager's last amounts. */
const rowsFor = ({ boxes }, { box, bettor, bet }) => (bettor === 1 && !bet && boxes[box - 1].wagers.length <= 2 ? ALL_ROWS : 1);

/** One touch brings a box into play. Its stake is offered, and may be left out. */
function join(box) {
  send(byCode(box.actions, "play").line);
  choose(wagersOn(box)[0]);
}

const doubtMark = () => h("span.doubt", { role: "img", "aria-label": t("mark.in_doubt") }, "?");

/** Where a box's cards would lie, to touch if the screen has missed them. */
const emptyHand = ({ box }) =>
  handButton({ box, hand: 1 }, [], { class: "empty", "aria-label": t("correction.add_to", { box }) }, "+");

function stakes({ in_play, sits_out, bettors, sides, wagers }) {
  if (!in_play) return null;
  const [holder, ...behind] = bettors;
  const unconfirmed = wagers.some(({ stake, confirmed }) => stake !== null && !confirmed);
  const marks = [
    sits_out && t("mark.sits_out"),
    unconfirmed && t("mark.unconfirmed"),
    bettors.some(({ insured }) => insured) && t(holder.even_money ? "mark.even" : "mark.insured"),
    behind.length && t("mark.behind", { count: behind.length }),
    sides.length && t("mark.sides", { count: sides.length }),
  ].filter(Boolean);
  return h(
    "span.stakes",
    { class: unconfirmed && "unconfirmed" },
    h("span.stake", holder.stake === null ? t("mark.in_play") : cash(holder.stake)),
    marks.length > 0 && h("span.marks", marks.join(" · ")),
  );
}

function hand(each, box) {
  const soft = each.soft && each.state === "open";
  const heading = h(
    "span.heading",
    h("span.total", { class: soft && "soft" }, total({ ...each, soft })),
    h("span.tag", each.take_now && box.in_doubt ? `${t("hand.bust")}?` : tag(each)),
  );
  const states = [each.state, each.turn && "turn", each.take_now && "take-now", each.doubled && "doubled"];
  return handButton({ box: box.box, hand: each.hand }, each.cards, { class: states, "data-id": `${box.box}.${each.hand}` }, heading);
}

function tag({ state, take_now, doubled }) {
  if (take_now) return t("hand.take_now");
  if (doubled && state !== "bust") return t("hand.doubled");
  return state === "open" ? "" : t(`hand.${state}`);
}

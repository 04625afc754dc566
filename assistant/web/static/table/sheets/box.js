// One box: its stakes, its insurance, its mends, and its payouts in full.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor } from "../controls.js";
import { wording } from "../labels.js";
import { slip, stepsOf } from "../payouts.js";
import { completed } from "../screen.js";
import { openSheet, section } from "../sheet.js";
import { openAmount, usualAmounts } from "./amount.js";

export function openBox(round, number) {
  openSheet(() => {
    const view = round.view();
    if (!view) return null;
    const box = view.boxes[number - 1];
    const offers = offersOf(view, box, round.live);
    const stakes = offers.filter((offer) => isStake(box, offer));
    const sides = offers.filter((offer) => offer.code === "side" && !stakes.includes(offer));
    const others = offers.filter((offer) => !stakes.includes(offer) && !sides.includes(offer));
    const choices = (some) => some.map((offer, index) => choice(round, box, offer, digitFor(index)));
    const openSides = () =>
      openSheet(() => round.view() && { title: t("offer.sides"), body: h("div.choices", choices(sides)) });
    const steps = stepsOf(view, number);
    return {
      title: t("box", box),
      body: [
        steps.length > 0 &&
          h(
            "div.slips",
            steps.map((step) => slip(view, step)),
          ),
        stakes.map((offer, index) => stakeRow(round, box, offer, ["+", "*", "/"][index])),
        h(
          "div.choices",
          choices(others),
          sides.length > 0 &&
            button(t("offer.sides"), openSides, { key: digitFor(others.length), id: "sides" }),
        ),
      ],
    };
  });
}

function offersOf(view, box, live) {
  const opensRound = ({ code }) => code === "bet" || code === "play";
  const betting = view.phase === "betting";
  const wanted = (offer) => {
    if (opensRound(offer)) return live && !(betting && box.in_play && offer.code === "play");
    return !(betting && offer.code === "stake" && !(offer.bettor > 1)); // Before the deal, `bet` does the same.
  };
  return [...box.actions.filter(wanted), ...box.mends];
}

/** A wager that is on the felt, or the holder's next one: each gets its own row of amounts. */
const isStake = (box, { code, bet }) =>
  code === "bet" || code === "stake" || (code === "side" && box.sides.some((side) => side.bet === bet));

function stakeRow(round, box, offer, key) {
  const view = round.view();
  const next = offer.code === "bet" && !["betting", "idle"].includes(view.phase);
  const wager = offer.bet
    ? box.sides.find(({ bet }) => bet === offer.bet)
    : box.bettors.find(({ bettor }) => bettor === (offer.bettor ?? 1));
  const title = wording("offer", next ? { code: "bet_next" } : offer);
  const stake = (amount) => round.act(completed(offer, { amount }));
  return section(
    title,
    h(
      "div.amounts",
      { "data-code": offer.code },
      usualAmounts(stake, next ? null : wager?.stake),
      button(t("amount.other"), () => openAmount(`${t("box", box)} · ${title}`, stake, round.view), { key }),
    ),
  );
}

function choice(round, box, offer, key) {
  const split = box.hands.length > 1 && offer.hand;
  const label = wording("offer", offer) + (split ? ` · ${t("slip.hand", offer)}` : "");
  const stake = (amount) => round.act(completed(offer, { amount }));
  const press = offer.line.includes("{amount}")
    ? () => openAmount(`${t("box", box)} · ${label}`, stake, round.view)
    : () => round.act(offer.line);
  return button(label, press, { key, id: offer.line, "data-code": offer.code });
}

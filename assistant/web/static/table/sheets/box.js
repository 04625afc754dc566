// One box: its stakes, its insurance, its corrections, and its payouts in full.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor } from "../controls.js";
import { wording } from "../labels.js";
import { payoutsHeld, slip, stepsOf } from "../payouts.js";
import { byCode, completed } from "../screen.js";
import { openSheet } from "../sheet.js";
import { openAmount, usualAmounts } from "./amount.js";

const STAKE_KEYS = ["+", "*", "/"];
const SIDE_AMOUNTS = 4; // Side bets are small, and a house may offer ten of them.

export function openBox(round, number) {
  openSheet(() => {
    const view = round.view();
    if (!view) return null;
    const box = view.boxes[number - 1];
    const offers = offersOf(view, box, round.live);
    const stakes = offers.filter((offer) => isStake(box, offer));
    const sides = offers.filter((offer) => offer.code === "side" && !stakes.includes(offer));
    const behind = byCode(offers, "behind");
    const others = offers.filter(({ line }) => !line.includes("{amount}"));
    const steps = round.live && payoutsHeld(view) ? [] : stepsOf(view, number);
    const slips = steps.map((step) => slip(view, step));
    return {
      title: t("box", box),
      body: [
        slips.length > 0 && h("div.slips", slips),
        stakes.map((offer, index) => stakeRow(round, box, offer, STAKE_KEYS[index])),
        behind && stakeRow(round, box, behind, digitFor(others.length)),
        h(
          "div.choices",
          others.map((offer, index) => choice(round, box, offer, digitFor(index))),
          sides.length > 0 &&
            button(t("offer.sides"), () => openSides(round, box, sides), {
              key: digitFor(others.length + 1),
              id: "sides",
            }),
        ),
        sides.length > 0 && sideRows(round, sides),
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
  return [...box.actions.filter(wanted), ...box.corrections];
}

/** A wager that is on the felt, or the holder's next one. */
const isStake = (box, { code, bet }) =>
  code === "bet" || code === "stake" || (code === "side" && box.sides.some((side) => side.bet === bet));

const staking = (round, offer) => (amount) => round.act(completed(offer, { amount }));

const askAmount = (round, box, offer, title) =>
  openAmount(`${t("box", box)} · ${title}`, staking(round, offer), { stillWanted: round.view });

const wagerRow = (offer, title, ...amounts) =>
  h(
    "div.amounts.wager",
    { role: "group", "aria-label": title, "data-code": offer.code },
    h("span.wager-name", title),
    amounts,
  );

function stakeRow(round, box, offer, key) {
  const next = offer.code === "bet" && !["betting", "idle"].includes(round.view().phase);
  const title = wording("offer", next ? { code: "bet_next" } : offer);
  return wagerRow(
    offer,
    title,
    usualAmounts(staking(round, offer), { current: next ? null : stakeOf(box, offer) }),
    button(t("amount.other"), () => askAmount(round, box, offer, title), { key }),
  );
}

function stakeOf(box, { code, bet, bettor = 1 }) {
  if (code === "behind") return null;
  if (bet) return box.sides.find((side) => side.bet === bet).stake;
  return box.bettors.find((each) => each.bettor === bettor)?.stake;
}

function sideRows(round, sides) {
  const row = (offer) =>
    wagerRow(offer, wording("offer", offer), usualAmounts(staking(round, offer)).slice(0, SIDE_AMOUNTS));
  return h("div.side-bets", sides.map(row));
}

/** For a side bet of any other amount, and for the keypad. */
function openSides(round, box, sides) {
  const side = (offer, index) => {
    const title = wording("offer", offer);
    return button(title, () => askAmount(round, box, offer, title), { key: digitFor(index) });
  };
  openSheet(() => round.view() && { title: t("offer.sides"), body: h("div.choices", sides.map(side)) });
}

function choice(round, box, offer, key) {
  const split = box.hands.length > 1 && offer.hand;
  const label = wording("offer", offer) + (split ? ` · ${t("slip.hand", offer)}` : "");
  return button(label, () => round.act(offer.line), { key, id: offer.line, "data-code": offer.code });
}

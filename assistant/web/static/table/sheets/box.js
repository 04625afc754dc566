// One box: its stakes, its insurance, its corrections, and its payouts in full.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor } from "../controls.js";
import { wording } from "../labels.js";
import { slip, stepsOf } from "../payouts.js";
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
    const actions = actionsOf(view, box);
    const stakes = actions.filter((action) => isStake(box, action));
    const sides = actions.filter((action) => action.code === "side" && !stakes.includes(action));
    const behind = byCode(actions, "behind");
    const others = actions.filter(({ line }) => !line.includes("{amount}"));
    const slips = stepsOf(view, number).map((step) => slip(view, step));
    return {
      title: t("box", box),
      body: [
        slips.length > 0 && h("div.slips", slips),
        stakes.map((action, index) => stakeRow(round, box, action, STAKE_KEYS[index])),
        behind && stakeRow(round, box, behind, digitFor(others.length)),
        h(
          "div.choices",
          others.map((action, index) => choice(round, box, action, digitFor(index))),
          sides.length > 0 &&
            button(t("action.sides"), () => openSides(round, box, sides), {
              key: digitFor(others.length + 1),
              id: "sides",
            }),
        ),
        sides.length > 0 && sideRows(round, sides),
      ],
    };
  });
}

function actionsOf(view, box) {
  const opensRound = ({ code }) => code === "bet" || code === "play";
  const betting = view.phase === "betting";
  const wanted = (action) => {
    if (opensRound(action)) return !(betting && box.in_play && action.code === "play");
    return !(betting && action.code === "stake" && !(action.bettor > 1)); // Before the deal, `bet` does the same.
  };
  return [...box.actions.filter(wanted), ...box.corrections];
}

/** A wager that is on the felt, or the holder's next one. */
const isStake = (box, { code, bet }) =>
  code === "bet" || code === "stake" || (code === "side" && box.sides.some((side) => side.bet === bet));

const staking = (round, action) => (amount) => round.act(completed(action, { amount }));

const askAmount = (round, box, action, title) =>
  openAmount(`${t("box", box)} · ${title}`, staking(round, action), { stillWanted: round.view });

const wagerRow = (action, title, ...amounts) =>
  h(
    "div.amounts.wager",
    { role: "group", "aria-label": title, "data-code": action.code },
    h("span.wager-name", title),
    amounts,
  );

function stakeRow(round, box, action, key) {
  const next = action.code === "bet" && !["betting", "idle"].includes(round.view().phase);
  const title = wording("action", next ? { code: "bet_next" } : action);
  return wagerRow(
    action,
    title,
    usualAmounts(staking(round, action), { current: next ? null : stakeOf(box, action) }),
    button(t("amount.other"), () => askAmount(round, box, action, title), { key }),
  );
}

function stakeOf(box, { code, bet, bettor = 1 }) {
  if (code === "behind") return null;
  if (bet) return box.sides.find((side) => side.bet === bet).stake;
  return box.bettors.find((each) => each.bettor === bettor)?.stake;
}

function sideRows(round, sides) {
  const row = (action) =>
    wagerRow(action, wording("action", action), usualAmounts(staking(round, action)).slice(0, SIDE_AMOUNTS));
  return h("div.side-bets", sides.map(row));
}

/** For a side bet of any other amount, and for the keypad. */
function openSides(round, box, sides) {
  const side = (action, index) => {
    const title = wording("action", action);
    return button(title, () => askAmount(round, box, action, title), { key: digitFor(index) });
  };
  openSheet(() => round.view() && { title: t("action.sides"), body: h("div.choices", sides.map(side)) });
}

function choice(round, box, action, key) {
  const split = box.hands.length > 1 && action.hand;
  const label = wording("action", action) + (split ? ` · ${t("slip.hand", action)}` : "");
  return button(label, () => round.act(action.line), { key, id: action.line, "data-code": action.code });
}

// One box in this round: its payouts in full, one row of amounts, and its corrections.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { button, digitFor } from "../controls.js";
import { cash, wagerLabel, wording } from "../labels.js";
import { slip, stepsOf } from "../payouts.js";
import { byCode, completed, openingAction } from "../screen.js";
import { openSheet, redrawSheet } from "../sheet.js";
import { openAmount, usualAmounts } from "./amount.js";
import { openRedeal, redeals } from "./redeal.js";

const MOST_SIDE_BETS = 3; // With more on offer, they get a sheet of their own.
const MOST_PRESETS = 9; // As many as lie under a wager. "Other" has them all.

const same = (one, other) => one.bettor === other?.bettor && one.bet === other.bet;

/** The amounts are for the `chosen` wager, or else the holder's stake. */
export function openBox(round, number, chosen) {
  function choose(wager) {
    chosen = wager;
    redrawSheet();
  }

  openSheet(() => {
    const view = round.view();
    if (!view) return null;
    const box = view.boxes[number - 1];
    const wager = box.wagers.find((each) => same(each, chosen)) ?? box.wagers[0];
    const slips = view.settlement_round === view.round ? stepsOf(view, number).map((step) => slip(view, step)) : [];
    return {
      title: [t("box", box), view.round && h("small.muted", ` · ${t("round", view)}`)],
      beside: box.wagers.length > 1 && wagerChoices(box, wager, choose),
      body: [
        slips.length > 0 && h("div.slips", slips),
        wager && amountRow(round, box, wager),
        h("div.choices", choices(round, box, wager).map(([label, press, id], index) => button(label, press, { key: digitFor(index), id }))),
      ],
    };
  });
}

function wagerChoices({ wagers }, chosen, choose) {
  const following = wagers[(wagers.indexOf(chosen) + 1) % wagers.length];
  const one = (wager) =>
    button([wagerLabel(wager), wager.stake !== null && ` ${cash(wager.stake)}`], () => choose(wager), {
      key: wager === following && "*",
      "aria-pressed": `${wager === chosen}`,
    });
  return h("div.wager-choices", wagers.map(one));
}

const staking = (round, action) => (amount) => round.act(completed(action, { amount }));

const askAmount = (round, box, action, title) =>
  openAmount(`${t("box", box)} · ${title}`, staking(round, action), { stillWanted: round.view });

function amountRow(round, box, wager) {
  const title = box.wagers.length > 1 ? wagerLabel(wager) : t("action.stake");
  return h(
    "div.amounts.wager",
    { role: "group", "aria-label": title },
    h("span.wager-name", title),
    usualAmounts(staking(round, wager), { current: wager.confirmed && wager.stake, usual: round.view().presets.slice(0, MOST_PRESETS) }),
    button(t("amount.other"), () => askAmount(round, box, wager, title), { key: "+" }),
  );
}

/** Each is `[label, press, id]`. What concerns another bettor or side bet shows once that wager is chosen. */
function choices(round, box, wager) {
  const view = round.view();
  const actions = [...box.actions, ...box.corrections];
  const concernsIt = ({ bettor, bet }) => (bettor === undefined && !bet) || same({ bettor: bettor ?? 1, bet: bet ?? null }, wager);
  const plain = actions.filter((action) => !action.line.includes("{amount}") && action.code !== "play" && concernsIt(action));
  const sides = actions.filter(({ code, bet }) => code === "side" && !box.sides.some((side) => side.bet === bet));
  const label = (action) => wording("action", action) + (box.hands.length > 1 && action.hand ? ` · ${t("slip.hand", action)}` : "");
  const adding = (action) => [label(action), () => askAmount(round, box, action, label(action)), action.line];
  const acting = (action) =>
    redeals(view, action)
      ? [t(`redeal.${action.code}`), () => openRedeal(round, box, action), action.line]
      : [label(action), () => round.act(action.line), action.line];
  const [behind, pulled] = [byCode(actions, "behind"), byCode(plain, "pulled")];
  return [
    ...plain.filter((action) => action !== pulled).map(acting),
    behind && adding(behind),
    ...(sides.length > MOST_SIDE_BETS ? [[t("action.sides"), () => openSides(round, sides.map(adding)), "sides"]] : sides.map(adding)),
    pulled && acting(pulled), // It is the rarest, so the others keep their digits.
    joining(round, box, view),
  ].filter(Boolean);
}

/** After a result, the boxes that are in play carry over first. */
function joining(round, box, view) {
  const [play, opening] = [byCode(box.actions, "play"), openingAction(view)];
  const join = () => {
    if (opening) send(opening.line);
    round.act(play.line);
  };
  const label = t(["idle", "betting"].includes(view.phase) ? "action.play" : "action.play_next");
  return play && !box.in_play && [label, join, play.line];
}

function openSides(round, sides) {
  const side = ([label, press], index) => button(label, press, { key: digitFor(index) });
  openSheet(() => round.view() && { title: t("action.sides"), body: h("div.choices", sides.map(side)) });
}

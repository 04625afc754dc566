// Changing the table's limits, or a side bet's.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button, digitFor } from "../controls.js";
import { inMinorUnits, limitsInWords, wagerName } from "../labels.js";
import { byCode, completed, screen } from "../screen.js";
import { openSheet, sendAndClose } from "../sheet.js";
import { openAmount } from "./amount.js";

const USUAL_FOR_A_SIDE_BET = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500].map((amount) => amount * 100);

const nameOf = ({ bet }) => (bet ? wagerName(bet) : t("menu.table"));

export function openLimits() {
  const { actions } = screen.view.table_state;
  const all = [byCode(actions, "limits"), ...actions.filter(({ code }) => code === "side_limits")];
  if (all.length === 1) return askLimits(all[0]);

  function choice(action, index) {
    const { min_bet, max_bet, side_limits } = screen.view.rules;
    const now = action.bet ? side_limits[action.bet] : { min: min_bet, max: max_bet };
    return button([nameOf(action), h("small", limitsInWords(now))], () => askLimits(action), { key: digitFor(index), id: action.line });
  }
  openSheet(() => ({ title: t("menu.limits"), body: h("div.choices.two-lines", all.map(choice)) }));
}

function askLimits(action) {
  const title = (end) => (action.bet ? `${nameOf(action)} · ${t(end)}` : t(end));
  const usual = action.bet && USUAL_FOR_A_SIDE_BET;

  function askMaximum(min) {
    const summary = (max) => t("limits.new", { of: nameOf(action), limits: limitsInWords({ min, max }) });
    const set = (max) => sendAndClose(completed(action, { min, max }), summary(max));
    openAmount(title("menu.maximum"), set, { usual, least: inMinorUnits(min) });
  }
  openAmount(title("menu.minimum"), askMaximum, { usual });
}

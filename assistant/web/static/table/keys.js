// The bottom row, which is the keypad: card values, then the actions of play. Nothing here ever moves.

import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button, valueKeys } from "./controls.js";
import { boxInsuredBy, digitsInsure, insuranceOf, starSurrenders } from "./insurance.js";
import { wording } from "./labels.js";
import { digitsAnswerInsurance, digitsPick } from "./questions.js";
import { byCode, completed, inPlay, openingAction, takesKeys } from "./screen.js";
import { openInsurance, openSeating } from "./sheets/boxes.js";
import { tableKey } from "./sheets/opening.js";
import { awaitsOpening, finish, joinRound, keypadStakes, sum, target } from "./stakes/entry.js";
import { typeAmount } from "./stakes/rows.js";

// What Enter does when the table is waiting on the table's routine rather than on a hand.
const ROUTINE = {
  closed: "open",
  paused: "open",
  shuffle: "shuffle",
  burn: "burn_none",
};

export function keys(view) {
  const staking = keypadStakes(view); // Then the row of chips has these keys.
  const offered = (code, key) => actionKey("keys", byCode(view.actions, code) ?? { code }, key);
  return [
    cardKeys(view),
    offered("undo", !(staking && sum()) && "-"),
    chipsKey(view, !staking && "*"),
    offered("split", !staking && "/"),
    offered("double", !staking && "+"),
    mainKey(view),
  ];
}

export const actionKey = (group, action, key, style) =>
  button(wording(group, action), action.line && (() => send(action.line)), {
    key,
    id: action.line,
    "data-means": action.code,
    style: [style, action.refused && "refused"],
    "aria-description": action.refused && t("keys.refused"),
  });

/** A value names the unread card if one is being asked for, and otherwise deals a card. */
function cardKeys(view) {
  const unread = byCode(view.questions, "name_card");
  if (unread) return valueKeys((face) => send(completed(unread, { face })), { style: "naming", means: "name" });
  const borrowed = digitsInsure(view) || digitsPick(view) || digitsAnswerInsurance(view) || keypadStakes(view);
  return valueKeys(takesKeys(view) && send, { keyed: !borrowed });
}

function routineDue({ actions, table_state, prompt, opening }) {
  if (prompt.code === "paused" && (byCode(actions, "stand") || byCode(actions, "peek"))) return null;
  if (prompt.code === "closed" && opening.needs_supervisor) return "check";
  return table_state.last_played && table_state.state === "open" ? "close" : ROUTINE[prompt.code];
}

function mainKey(view) {
  const { actions, table_state, phase } = view;
  const routine = byCode(table_state.actions, routineDue(view));
  if (routine) return tableKey(routine, "Enter", "main");
  if (awaitsOpening(view)) return button(t("keys.carry"), joinRound, { key: "Enter", id: "opening", style: "main" });
  // Stakes are confirmed only before play, or a late Stand would vouch for them.
  if (keypadStakes(view) || (phase === "betting" && (byCode(actions, "confirm") || sum())))
    return button(t("keys.confirm"), finish, { key: "Enter", id: "confirm", style: "main" });
  const action = byCode(actions, "peek") ?? byCode(actions, "stand") ?? openingAction(view);
  return actionKey("keys", action ?? { code: "stand" }, "Enter", "main");
}

/** What players say with chips: which boxes play, then insurance or surrender, and last a stake to multiply. */
function chipsKey(view, key) {
  const surrender = byCode(view.actions, "surrender");
  if (surrender || (inPlay(view) && starSurrenders(view))) return actionKey("keys", surrender ?? { code: "surrender" }, key);
  const box = boxInsuredBy(view, "*");
  if (box) return actionKey("keys", { ...insuranceOf(box), code: "insure_box", box: box.box }, key);
  if (view.boxes.some(insuranceOf)) return button(t("wager.insurance"), openInsurance, { key });
  const wanted = target(view); // One with a `why` is asked for a payout, even once the next round has opened.
  if (wanted && (view.phase === "settled" || (wanted.why && !inPlay(view)))) return button(t("action.stake"), () => typeAmount(wanted), { key });
  return button(t("keys.boxes"), !inPlay(view) && takesKeys(view) && openSeating, { key });
}

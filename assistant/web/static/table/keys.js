// The bottom row, which is the keypad: card values, then the actions of play. Nothing here ever moves.

import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button, valueKeys } from "./controls.js";
import { boxInsuredBy, digitsInsure, insuranceOf } from "./insurance.js";
import { wording } from "./labels.js";
import { digitsPick } from "./questions.js";
import { byCode, completed, inPlay, takesKeys } from "./screen.js";
import { openInsurance, openSeating } from "./sheets/boxes.js";

// What Enter does when the table is waiting on the table's routine rather than on a hand.
const ROUTINE = {
  closed: "open",
  paused: "open",
  shuffle: "shuffle",
  burn: "burn_none",
  close_table: "close",
};

export function keys(view) {
  const offered = (code, key) => actionKey("keys", byCode(view.actions, code) ?? { code }, key);
  return [
    cardKeys(view),
    offered("undo", "-"),
    chipsKey(view),
    offered("split", "/"),
    offered("double", "+"),
    mainKey(view),
  ];
}

export const actionKey = (group, action, key, style) =>
  button(wording(group, action), action.line && (() => send(action.line)), {
    key,
    id: action.line,
    style: [style, action.refused && "refused"],
    "aria-description": action.refused && t("keys.refused"),
  });

/** A value names the unread card if one is being asked for, and otherwise deals a card. */
function cardKeys(view) {
  const unread = byCode(view.questions, "name_card");
  if (unread) return valueKeys((face) => send(completed(unread, { face })), { style: "naming" });
  const borrowed = digitsInsure(view) || digitsPick(view) || view.questions[0]?.code === "who_insured";
  return valueKeys(takesKeys(view) && send, { keyed: !borrowed });
}

function mainKey(view) {
  const { actions, table_state, phase, prompt } = view;
  const pausedInPlay = prompt.code === "paused" && (byCode(actions, "stand") || byCode(actions, "peek"));
  const routine = !pausedInPlay && byCode(table_state.actions, ROUTINE[prompt.code]);
  if (routine) return actionKey("menu", routine, "Enter", "main");
  // Stakes are confirmed only before the deal, or a late Stand would vouch for them.
  const codes = phase === "betting" ? ["confirm", "repeat"] : ["peek", "stand", "repeat"];
  const action = codes.map((code) => byCode(actions, code)).find(Boolean);
  return actionKey("keys", action ?? { code: "stand" }, "Enter", "main");
}

/** What players say with chips: which boxes play, and then insurance or surrender. */
function chipsKey(view) {
  const surrender = byCode(view.actions, "surrender");
  if (surrender) return actionKey("keys", surrender, "*");
  const box = boxInsuredBy(view, "*");
  if (box) return actionKey("keys", { ...insuranceOf(box), code: "insure_box", box: box.box }, "*");
  if (view.boxes.some(insuranceOf)) return button(t("wager.insurance"), openInsurance, { key: "*" });
  return button(t("keys.boxes"), !inPlay(view) && takesKeys(view) && openSeating, { key: "*" });
}

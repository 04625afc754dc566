// The page on which a supervisor keys the table's stakes while the croupier deals.

import { fill, h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { button } from "../controls.js";
import { run } from "../page.js";
import { openingAction } from "../screen.js";
import { awaitsOpening, confirmAction, finish, joinRound, keypadStakes, sum, takesBets, wagersOn } from "./entry.js";
import { chipRow, offerRow } from "./rows.js";
import { ALL_ROWS, amountsUnder, wagerButton } from "./wagers.js";

const PARTS = { heading, boxes, offer: offerRow, chips: chipRow, keys };

function heading(view) {
  const stage = takesBets(view) ? "betting" : openingAction(view) ? "over" : "in_play";
  const { state } = view.table_state;
  return [view.round && `${t("round", view)} · `, state === "open" ? t(`stakes.stage.${stage}`) : t(`state.${state}`)];
}

function boxes(view) {
  const wager = (each) => [wagerButton(view, each), amountsUnder(view, each, () => ALL_ROWS)];
  return view.boxes.map((box) =>
    h(
      "div.box",
      { role: "group", "aria-label": t("box", box), "data-box": box.box, class: box.in_play && "in-play" },
      h("span.box-number", box.box),
      wagersOn(box).map(wager),
    ),
  );
}

/** The two have a place each, so that one touch too many on "Stakes right" cannot open a round. */
function keys(view) {
  const action = openingAction(view);
  const opening = action ? () => send(action.line) : awaitsOpening(view) && joinRound;
  const unfinished = keypadStakes(view) || confirmAction(view) || sum() > 0;
  return [
    button(t("keys.carry"), opening, { key: opening && "Enter", id: "opening" }),
    button(t("keys.confirm"), unfinished && finish, { key: !opening && "Enter", id: "confirm", style: "main" }),
  ];
}

run((view) => {
  for (const [id, draw] of Object.entries(PARTS)) fill(document.getElementById(id), draw(view));
});

// What the demo adds to the display: taking the table over, drawing cards, and what to press next.

import { h } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { t } from "../lib/words.js";
import { complain } from "./commands.js";
import { button } from "./controls.js";
import { api, byCode, inPlay, openingAction, takesKeys } from "./screen.js";

const isStaked = ({ phase, boxes }) => phase === "betting" && boxes.some((box) => box.in_play);
const isCardDue = (view) => inPlay(view) || isStaked(view) || view.table_state.burns_owed > 0;

export function demoControls(view) {
  const ask = (action) => () => post(`${api}/demo`, { action }).catch(complain);
  if (view.table.demo.mode === "watch") return button(t("demo.deal"), ask("deal"), { id: "demo-deal", style: "primary" });
  return [
    button(t("demo.card"), isCardDue(view) && ask("card"), { id: "demo-card", style: "primary" }),
    button(t("demo.watch"), ask("watch"), { id: "demo-watch", style: "quiet" }),
  ];
}

export function demoHint(view) {
  if (view.table.demo?.mode !== "deal" || !takesKeys(view)) return null;
  const keys = { draw: t("demo.card"), stand: t("keys.stand"), repeat: t("keys.carry") };
  return h("p.hint", t(`demo.hint_${nextMove(view)}`, keys));
}

function nextMove(view) {
  if (!isCardDue(view)) return view.dealer.cards.length && openingAction(view) ? "again" : "bet";
  return byCode(view.actions, "stand") ? "play" : "deal";
}

// The rules in force: in brief along the felt, as a table prints them, and in full on request.

import { h } from "../../lib/dom.js";
import { list, t } from "../../lib/words.js";
import { cash, wagerName } from "../labels.js";
import { screen } from "../screen.js";
import { openSheet } from "../sheet.js";

function main({ rules, min_bet, max_bet }) {
  return [
    t("rules.limits", { min: cash(min_bet), max: cash(max_bet) }),
    t("rules.blackjack_pays", rules),
    t(rules.dealer_hits_soft_17 ? "rules.hits_soft_17" : "rules.stands_17"),
    t(`rules.double_on.${rules.double_on}`),
    rules.insurance && t("rules.insurance"),
    rules.surrender !== "none" && t(`rules.surrender.${rules.surrender}`),
    t("rules.decks", { count: rules.decks }),
  ];
}

function rest({ rules, smallest_chip }) {
  return [
    t(rules.hole_card ? "rules.hole_card" : "rules.no_hole_card"),
    t(`rules.takes.${rules.dealer_blackjack_takes}`),
    t("rules.max_hands", { count: rules.max_hands }),
    t(rules.double_after_split ? "rules.double_after_split" : "rules.no_double_after_split"),
    t(rules.resplit_aces ? "rules.resplit_aces" : "rules.no_resplit_aces"),
    rules.double_soft_as_hard && t("rules.double_soft_as_hard"),
    !rules.insurance && t("rules.no_insurance"),
    rules.surrender === "none" && t("rules.surrender.none"),
    t(`rules.shuffler.${rules.shuffler}`),
    t("rules.burn", { count: rules.burn }),
    t(`rules.rounding.${rules.rounding}`, { chip: cash(smallest_chip) }),
    rules.side_bets.length > 0 && t("rules.side_bets", { bets: list(rules.side_bets.map(wagerName)) }),
  ];
}

const items = (texts) => texts.filter(Boolean).map((text) => h("li", text));

export const rulesInBrief = (view) => items([...main(view), view.rules_pending && t("rules.pending")]);

export function openRules() {
  openSheet(() => ({
    title: `${t("rules.title")} · ${screen.view.rules.name}`,
    body: h("ul.rules", items([...main(screen.view), ...rest(screen.view)])),
  }));
}

// The rules in force: in brief along the felt, as a table prints them, and in full on request.

import { h } from "../../lib/dom.js";
import { list, t } from "../../lib/words.js";
import { button } from "../controls.js";
import { cash, limitsInWords, remedy, wagerName } from "../labels.js";
import { screen } from "../screen.js";
import { openSheet } from "../sheet.js";
import { authorise } from "./authorise.js";

const IN_BRIEF = [
  "min_bet",
  "blackjack_pays",
  "dealer_hits_soft_17",
  "double_on",
  "insurance",
  "surrender",
  "decks",
];
const IRREGULARITIES =
  "dealer_overdraw dealer_underdraw missed_box dealer_card_missed illegal_action stake_out_of_limits impossible_card exposed_card late_bet mispay";

/** Each rule in words, by its key. */
function sentences({ rules, smallest_chip }) {
  const either = (key) => t(`rules.${rules[key] ? "" : "no_"}${key}`);
  return {
    min_bet: limitsInWords({ min: rules.min_bet, max: rules.max_bet }),
    blackjack_pays: t("rules.blackjack_pays", rules),
    dealer_hits_soft_17: t(rules.dealer_hits_soft_17 ? "rules.hits_soft_17" : "rules.stands_17"),
    hole_card: either("hole_card"),
    dealer_blackjack_takes: t(`rules.takes.${rules.dealer_blackjack_takes}`),
    double_on: t(`rules.double_on.${rules.double_on}`),
    double_soft_as_hard: rules.double_soft_as_hard && t("rules.double_soft_as_hard"),
    double_after_split: either("double_after_split"),
    max_hands: t("rules.max_hands", { count: rules.max_hands }),
    resplit_aces: either("resplit_aces"),
    insurance: either("insurance"),
    surrender: t(`rules.surrender.${rules.surrender}`),
    side_bets:
      rules.side_bets.length > 0 && t("rules.side_bets", { bets: list(rules.side_bets.map(wagerName)) }),
    side_limits: Object.entries(rules.side_limits)
      .map(([bet, limits]) => `${wagerName(bet)} · ${limitsInWords(limits)}`)
      .join("; "),
    decks: t("rules.decks", { count: rules.decks }),
    shuffler: t(`rules.shuffler.${rules.shuffler}`),
    burn: t("rules.burn", { count: rules.burn }),
    hints: t(`rules.hints.${rules.hints}`),
    rounding: t(`rules.rounding.${rules.rounding}`, { chip: cash(smallest_chip) }),
  };
}

export function rulesInBrief(view) {
  const all = sentences(view);
  const offered = IN_BRIEF.filter((key) => view.rules[key] !== "none");
  return [offered.map((key) => h("li", all[key])), view.rules_pending && h("li", t("rules.pending"))];
}

export function openRules() {
  openSheet(() => {
    const { rules, rules_assumed } = screen.view;
    const item = ([key, text]) => text && h("li", text, rules_assumed.includes(key) && " *");
    return {
      title: `${t("rules.title")} · ${rules.name}`,
      next: [t("rules.remedies"), openRemedies],
      body: [
        h("ul.rules", Object.entries(sentences(screen.view)).map(item)),
        rules_assumed.length > 0 && h("p.muted", t("rules.assumed")),
      ],
    };
  });
}

function openRemedies() {
  const approve = () => authorise(t("rules.approve"), "approve", { then: openRemedies });
  openSheet(() => {
    const { rules, rules_approved } = screen.view;
    const advice = (kind) => remedy({ kind, remedy: rules.remedies[kind], handling: rules.exposed_card });
    const item = (kind) => h("li", h("b", t(`alert.${kind}`), ". "), advice(kind));
    return {
      title: t("rules.remedies"),
      body: [
        h("ul.rules", IRREGULARITIES.split(" ").map(item)),
        rules_approved
          ? h("p.good", t("rules.approved"))
          : button(t("rules.approve"), approve, { key: "Enter", style: "primary" }),
      ],
    };
  });
}

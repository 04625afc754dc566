// What rulings leave owing, on its box and in the strip. Once play has moved on, only the pit shows it.

import { debtInWords, houseOwes, sum } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { openRulings } from "./sheets/rulings.js";

export function owedSlips({ owed, currency, round, boxes, previous }, box) {
  const inDoubt = (debt) =>
    debt.round === round ? boxes[box - 1].in_doubt : debt.round === previous?.round && previous.in_doubt.includes(box);
  const slip = (debt) => {
    const action = houseOwes(debt) ? "pay" : "take";
    return h(
      "button.slips",
      { type: "button", onclick: () => openRulings(debt.round), "data-id": `owed ${debt.round}` },
      h(
        "span.slip",
        { class: [action, inDoubt(debt) && "doubtful"] },
        h("span.what", t("ruling.of_round", debt)),
        h("span.verdict", h("span.action", t(`slip.${action}`), inDoubt(debt) && "?")),
        h("span.share", h("span.amount", sum(debt, currency))),
      ),
    );
  };
  return owed.filter((debt) => debt.box === box).map(slip);
}

export function owedNote({ owed, currency }) {
  const ofRound = (round) => [
    h("b", t("ruling.made", { round }), ". "),
    owed
      .filter((debt) => debt.round === round)
      .map((debt) => debtInWords(debt, currency))
      .join(" · "),
    " ",
  ];
  return owed.length > 0 && h("p.note.warn", [...new Set(owed.map(({ round }) => round))].map(ofRound));
}

// What rulings leave owing, on its box and in the strip. Once play has moved on, only the pit shows it.

import { debtInWords, houseOwes, ifUnpaidInWords, sum } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { openRulings } from "./sheets/rulings.js";

export function owedSlips({ owed, if_unpaid: ifUnpaid, currency, round, boxes, previous }, box) {
  const inDoubt = (debt) =>
    ifUnpaid.some((other) => other.round === debt.round && other.box === box) ||
    (debt.round === round ? boxes[box - 1].in_doubt : debt.round === previous?.round && previous.in_doubt.includes(box));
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

export function owedNote({ owed, if_unpaid: ifUnpaid, currency }) {
  function ofRound(round) {
    const [debts, others] = [owed, ifUnpaid].map((all) => all.filter((debt) => debt.round === round));
    const words = debts.map((debt) => debtInWords(debt, currency)).join(" · ");
    const otherwise = others.length > 0 && ifUnpaidInWords(others, currency);
    return [h("b", t("ruling.made", { round }), ". "), words && `${words}. `, otherwise, " "];
  }
  const rounds = [...new Set([...owed, ...ifUnpaid].map(({ round }) => round))];
  return rounds.length > 0 && h("p.note.warn.owing", rounds.map(ofRound));
}

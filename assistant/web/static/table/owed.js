// What rulings leave owing, on its box and in the strip. Once play has moved on, only the pit shows it.

import { basisInWords, debtInWords, houseOwes, isNothing, isOpen, sum } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { instead } from "./payouts.js";
import { openRulings } from "./sheets/rulings.js";

const inDoubt = ({ round, boxes, previous }, balance) =>
  balance.unsure ||
  balance.unconfirmed ||
  (balance.round === round ? boxes[balance.box - 1].in_doubt : balance.round === previous?.round && previous.in_doubt.includes(balance.box));

export function owedSlips(view, box) {
  const slip = (balance) => {
    const action = isNothing(balance) ? "cleared" : houseOwes(balance) ? "pay" : "take";
    const writtenOff = JSON.stringify(balance.due) !== JSON.stringify(balance.moved);
    const word = !isNothing(balance) ? `slip.${action}` : writtenOff ? "ruling.closed.written-off" : "slip.square";
    return h(
      "button.slips",
      { type: "button", onclick: () => openRulings(balance.round), "data-id": `owed ${balance.round}` },
      h(
        "span.slip",
        { class: ["ruled", action, inDoubt(view, balance) && "doubtful"] },
        h("span.what", t("ruling.of_round", balance)),
        h("span.verdict", h("span.action", t(word), inDoubt(view, balance) && "?")),
        !isNothing(balance) && h("span.share", h("span.amount", sum(balance, balance.currency))),
        h("span.basis", basisInWords(balance, balance.currency)),
      ),
      balance.instead.map((other) => instead(other, balance.currency, balance.unconfirmed, balance.round !== view.round && balance.round)),
    );
  };
  return view.balances.filter((balance) => balance.box === box).map(slip);
}

export function owedNote(view) {
  const open = view.balances.filter(isOpen);
  function ofRound(round) {
    const amounts = open.filter((each) => each.round === round).map((each) => [debtInWords(each, each.currency), inDoubt(view, each) ? " ? " : ". "]);
    return [h("b", t("ruling.made", { round }), ". "), amounts];
  }
  const rounds = [...new Set(open.map(({ round }) => round))];
  const ask = open.some(({ unsure }) => unsure) && t("ruling.say_what_moved");
  return rounds.length > 0 && h("p.note.warn.owing", rounds.map(ofRound), ask);
}

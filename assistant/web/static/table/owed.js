// What rulings leave owing, on its box and in the strip. Once play has moved on, only the pit shows it.

import { asksWhatMoved, basisInWords, debtInWords, houseOwes, isNothing, isOpen, sum, whyUnsure } from "../lib/debts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { instead } from "./payouts.js";
import { openRulings } from "./sheets/rulings.js";

const inDoubt = (balance) => balance.unsure || balance.unconfirmed || balance.in_doubt;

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
        { class: ["ruled", action, inDoubt(balance) && "doubtful"] },
        h("span.what", t("ruling.of_round", balance)),
        h("span.verdict", h("span.action", t(word), inDoubt(balance) && "?")),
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
    const amounts = open.filter((each) => each.round === round).map((each) => [debtInWords(each, each.currency), inDoubt(each) ? " ? " : ". "]);
    return [h("b", t("round", { round }), ". "), amounts];
  }
  const rounds = [...new Set(open.map(({ round }) => round))];
  const ask = open.some(asksWhatMoved) && t("ruling.say_what_moved");
  const whys = [...new Set(open.map(whyUnsure))].map((why) => why && `${why} `);
  return rounds.length > 0 && h("p.note.warn.owing", rounds.map(ofRound), whys, ask);
}

// Adding or removing a box once cards are out deals them all again, so the result is checked against the felt first.

import { h } from "../../lib/dom.js";
import { DEALER } from "../../lib/holds.js";
import { get } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { complain } from "../commands.js";
import { button } from "../controls.js";
import { picture } from "../picture.js";
import { api, cardsOf } from "../screen.js";
import { closeSheet, openSheet, redrawSheet } from "../sheet.js";

export const redeals = (view, { code }) => ["not_in_play", "was_in_play"].includes(code) && cardsOf(view).length > 0;

export function openRedeal(round, box, action) {
  let preview = {};

  async function load({ seq, round: number }) {
    const loading = (preview = { seq });
    const query = new URLSearchParams({ line: `amend ${number} ${action.line} because preview` }); // It is only tried out.
    try {
      Object.assign(loading, await get(`${api}/rulings/${number}?${query}`));
    } catch (error) {
      complain(error);
    }
    redrawSheet();
  }

  openSheet(() => {
    const view = round.view();
    if (!view) return null;
    if (view.seq !== preview.seq) load(view); // Play goes on behind the sheet.
    const { fits, turns_hole } = preview; // Hands that would give the hole card away are not sent.
    return {
      title: `${t("box", box)} · ${t(`redeal.${action.code}`)}`,
      body: [
        h("p", t(fits === false ? "redeal.cannot" : turns_hole ? "redeal.hole" : "redeal.ask")),
        fits && !turns_hole && h("div.redealt", picture(handsIn(preview.view))),
        h(
          "div.choices",
          button(t(turns_hole ? "redeal.yes_unseen" : "redeal.yes"), fits && (() => round.act(action.line)), { key: "+" }),
          button(t("redeal.no"), closeSheet, { key: "/" }),
        ),
      ],
    };
  });
}

function handsIn({ boxes, dealer }) {
  const pictured = (hand) => ({ ...hand, cards: hand.cards.map(({ face }) => face) });
  return [...boxes, { box: DEALER, hands: [dealer] }]
    .filter(({ hands }) => hands.length > 0)
    .map(({ box, hands }) => ({ box, hands: hands.map(pictured) }));
}

// The dealer's side of the felt: the dealer's cards, and the one large prompt.

import { h } from "../lib/dom.js";
import { DEALER } from "../lib/holds.js";
import { list, t } from "../lib/words.js";
import { handButton } from "./hand.js";
import { total } from "./labels.js";
import { bustsToTake, order } from "./payouts.js";
import { SPARE, cardsOf, takesKeys } from "./screen.js";

export function dealerCards(view) {
  const { dealer, spare } = view;
  const heading = (name, value) => h("span.heading", h("span.tag", name), value && h("span.total", value));
  return [
    handButton(
      { box: DEALER, hand: 1 },
      dealer.cards,
      { "data-id": "dealer", disabled: cardsOf(view).length === 0 },
      heading(t("dealer"), dealer.cards.length > 0 && total({ total: dealer.total })),
    ),
    spare.length > 0 && handButton({ box: SPARE }, spare, { class: "spare", "data-id": "spare" }, heading(t("spare"))),
  ];
}

export function prompt(view) {
  const { prompt } = view;
  const box = prompt.hands > 1 ? `${prompt.box}.${prompt.hand}` : prompt.box;
  const shown = prompt.code === "decide" ? total(prompt) : (prompt.total ?? "?");
  const text = t(`prompt.${prompt.code}`, { ...prompt, box, total: shown });
  if (prompt.insurance && prompt.code !== "insurance")
    return [h("p.prompt", { "data-code": "insurance" }, t("prompt.insurance")), h("p.hint.then", t("hint.then", { next: text }))];
  return [h("p.prompt", { "data-code": prompt.code, class: text.length > 26 && "long" }, text), detail(view)];
}

function detail(view) {
  const { prompt, table_state } = view;
  const hint = (key, values) => h("p.hint", t(key, values));
  if (table_state.state !== "open" && table_state.ignored > 0) return hint("hint.ignored", { count: table_state.ignored });
  if (!takesKeys(view)) return null;
  if (view.settlement.length) return order(view);
  if (prompt.code === "name_card") return hint("hint.name_card");
  const doubted = view.boxes.filter(({ in_doubt, hands }) => in_doubt && hands.some((hand) => hand.take_now));
  const sure = view.boxes.filter((box) => !doubted.includes(box));
  const toCheck = { boxes: list(doubted.map(({ box }) => box)), count: doubted.length };
  return bustsToTake({ boxes: sure }) || (doubted.length > 0 && hint("hint.doubted_bust", toCheck));
}

import { h } from "./dom.js";
import { t } from "./words.js";

/** The index as the house's cards print it: a French jack is V. */
export const rankSign = (rank) => ("AJQK".includes(rank) ? t(`index.${rank}`) : rank === "T" ? "10" : rank);

export function cardName(face) {
  if (face === null) return t("card.face_down");
  const [rank, suit] = face;
  if (rank === "?") return t("card.unread");
  const name = "AJQK".includes(rank) ? t(`rank.${rank}`) : rankSign(rank);
  return hasSuit(face) ? t("card.name", { rank: name, suit: t(`suit.${suit}`) }) : name;
}

/** `face` is "AS", a rank alone ("7" or "7?"), "?" for an unread card, or null for one face down. */
export function card(face) {
  const state = face === null ? "face-down" : face[0] === "?" && "unread";
  return h(
    "span.card",
    { role: "img", "aria-label": cardName(face), class: state, "data-suit": hasSuit(face) && face[1] },
    face && rankSign(face[0]),
  );
}

export const cards = (faces) => h("span.cards", faces.map(card));

const hasSuit = (face) => /^.[SHDC]$/.test(face ?? "");

// What came of learning a deck: the names that the reader disputes, and how the deck reads.

import { card, cardName, cards as faces } from "../lib/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button, jpeg, said } from "./bench.js";

const TONES = { disputed: "warn", worse: "bad", misreads: "warn", better: "good", same: "good", needless: "warn" };

/** A card that is misread costs more than one that is asked about, so misreadings decide first. */
function verdictOn({ before, after }, disputed) {
  if (disputed.length) return "disputed";
  if (after.wrong > before.wrong) return "worse";
  if (after.wrong > 0) return "misreads";
  if (before.wrong > 0 || after.read > before.read) return "better";
  return after.read < before.read ? "needless" : "same";
}

export const isWorthKeeping = (lesson, disputed) => TONES[verdictOn(lesson, disputed)] === "good";

export function scores(lesson, disputed) {
  const { before, after, missing } = lesson;
  const verdict = verdictOn(lesson, disputed);
  const row = (kind) =>
    h("tr", { "data-id": kind }, h("th", t(`score.${kind}`)), h("td.number", before[kind]), h("td.number", after[kind]));
  return [
    said(TONES[verdict], t(`score.${verdict}`, { ...after, count: disputed.length })),
    h(
      "table",
      h("thead", h("tr", h("td"), h("th.number", t("score.before")), h("th.number", t("score.after")))),
      h("tbody", ["read", "asked", "wrong"].map(row)),
    ),
    missing.length > 0 && h("p.missing", t("score.missing"), " ", faces(missing)),
  ];
}

/** Each of `disputed` is `{shown, read}`: a card as it was taught, and what the reader takes it for. */
export function disputes(disputed, agree, rename) {
  const choice = (face, press) =>
    button([t("dispute.it_is"), card(face)], press, { "aria-label": `${t("dispute.it_is")} ${cardName(face)}` });
  const dispute = ({ shown, read, place }) =>
    h(
      "li",
      { "data-id": place },
      h("img", { src: jpeg(shown.picture), alt: t("dispute.picture") }),
      h(
        "div.stack",
        h("p", t("dispute.names", { taught: cardName(shown.name), read: cardName(read) })),
        h("div.row", choice(shown.name, () => agree(shown)), choice(read, () => rename(shown, read))),
      ),
    );
  return (
    disputed.length > 0 &&
    h("section.disputes.panel.stack", h("h2.warn", t("dispute.title")), h("p.muted", t("dispute.help")), h("ul", disputed.map(dispute)))
  );
}

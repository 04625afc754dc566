// The dialog in which a supervisor words a ruling. What it sends is a line of the table log.

import { cardName } from "../lib/card.js";
import { fill, h } from "../lib/dom.js";
import { post, uniqueId } from "../lib/server.js";
import { t } from "../lib/words.js";

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
const DEALER_DRAWS = [1, 2, 3, 4];

const dialog = document.getElementById("ruling");

const field = (label, control) => h("label.field", h("span", label), control);
const select = (name, options, more) =>
  h("select", { name, ...more }, options.map(([value, text]) => h("option", { value }, text)));
const faceChoice = (name, more) => select(name, [["", "–"], ...DECK.map((face) => [face, cardName(face)])], more);
const boxChoice = (round) => select("box", round.boxes.map((box) => [box, t("box", { box })]), { required: true });

const AMENDMENTS = {
  card: {
    fields: (round) => [
      field(t("ruling.which_card"), select("card", round.cards.map(cardOption), { required: true })),
      field(t("ruling.really"), faceChoice("face", { required: true })),
    ],
    line: ({ card, face }) => `fix ${card} ${face}`,
  },
  stake: {
    fields: (round) => [
      field(t("ruling.which_box"), boxChoice(round)),
      field(t("ruling.amount"), h("input", { name: "amount", inputmode: "decimal", required: true, maxlength: 12 })),
    ],
    line: ({ box, amount }) => `stake ${box} ${amount.replace(/\s/g, "")}`,
  },
  key: {
    fields: (round) => [
      field(t("ruling.which_box"), boxChoice(round)),
      field(t("ruling.which_key"), select("key", ["stand", "double", "split", "surrender", "insure"].map((key) => [key, t(`verb.${key}`)]))),
    ],
    line: ({ box, key }) => `did ${key} ${box}`,
  },
  line: {
    fields: () => field(t("ruling.line"), h("input", { name: "line", required: true, maxlength: 100, placeholder: "drop 7" })),
    line: ({ line }) => line,
  },
};

function cardOption({ number, face }) {
  return [number, `${t("card_number", { card: number })} · ${cardName(face === "??" ? null : face.replace("X", "T"))}`];
}

function amendmentFields(round) {
  const details = h("div.row", AMENDMENTS.card.fields(round));
  const onchange = (event) => details.replaceChildren(...[AMENDMENTS[event.target.value].fields(round)].flat());
  const kinds = Object.keys(AMENDMENTS).map((kind) => [kind, t(`ruling.correction.${kind}`)]);
  return [field(t("ruling.what"), select("correction", kinds, { onchange })), details];
}

const RULINGS = {
  void: { fields: () => null, words: () => "" },
  allow: { fields: () => null, words: (_, alert) => alert.position },
  complete: {
    fields: () => h("div.row", DEALER_DRAWS.map((n) => field(t("card_number", { card: n }), faceChoice(`draw${n}`)))),
    words: (answers) => DEALER_DRAWS.map((n) => answers[`draw${n}`]).join(" "),
  },
  amend: { fields: amendmentFields, words: (answers) => AMENDMENTS[answers.correction].line(answers) },
};

/** The ruling names the round as it stood when the dialog opened, since that is what was judged. */
export function askForRuling(kind, round, sent, alert) {
  const id = uniqueId();
  const refusal = h("p.notice.bad", { role: "alert", hidden: true });

  async function onsubmit(event) {
    event.preventDefault();
    const answers = Object.fromEntries(new FormData(event.target));
    const line = `${kind} ${round.number} ${RULINGS[kind].words(answers, alert)}`;
    try {
      await post(`/api/pit/rounds/${round.id}/rulings`, { id, version: round.version, line, reason: answers.reason });
    } catch (error) {
      fill(refusal, error.message);
      refusal.hidden = false;
      return;
    }
    dialog.close();
    sent();
  }

  dialog.replaceChildren(
    h(
      "form.stack",
      { onsubmit },
      h("h2", { id: "ruling-title" }, `${t(`ruling.${kind}`)} · ${t("round", { round: round.number })}`),
      h("p.muted", t(`ruling.about.${kind}`)),
      RULINGS[kind].fields(round),
      field(t("ruling.reason"), h("input", { name: "reason", required: true, maxlength: 200, autocomplete: "off" })),
      refusal,
      h(
        "div.row",
        h("button.button", { class: kind === "void" ? "danger" : "primary" }, t("ruling.send")),
        h("button.button.quiet", { type: "button", onclick: () => dialog.close() }, t("cancel")),
      ),
    ),
  );
  dialog.showModal();
}

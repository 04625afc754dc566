// Every open question and alert of the round, of which the strip shows only the first.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { button, digitFor } from "../controls.js";
import { face, remedy, troubleName } from "../labels.js";
import { photographFor } from "../photograph.js";
import { answers, asked } from "../questions.js";
import { cardsOf, screen, troublesOf } from "../screen.js";
import { openSheet, section, sendAndClose } from "../sheet.js";
import { openHand } from "./hand.js";

export function openAttention() {
  openSheet(() => {
    const { view } = screen;
    const troubles = troublesOf(view);
    if (view.questions.length + troubles.length === 0) return null;
    const ask = (question, nth) => section(asked(view, question), photographFor(question), answersInSheet(question, nth === 0));
    return {
      title: t("attention.title"),
      body: [view.questions.map(ask), troubles.map(advice)],
    };
  });
}

function answersInSheet(question, keyed) {
  // Several may have insured, so those answers leave the sheet open.
  const act = ({ code, line }) => (code === "insured" ? send(line) : sendAndClose(line));
  const card = !question.round && cardsOf(screen.view).find(({ number }) => number === question.card);
  const seeCard = () => openHand(card.place, card.number);
  const more = card && button(t("attention.see_card"), seeCard, { key: keyed && "+", style: "quiet" });
  return answers(question, (_, index) => keyed && digitFor(index), act, more);
}

const advice = (alert) =>
  h(
    "p.notice",
    h("b.warn", troubleName(alert), alert.box && ` · ${t("box", alert)}`),
    " ",
    alert.face && face(alert.face),
    " ",
    remedy(alert),
  );

// Every open question and alert of the round, of which the strip shows only the first.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { button, digitFor } from "../controls.js";
import { face, remedy, wording } from "../labels.js";
import { screen, troublesOf } from "../screen.js";
import { liveRound, openSheet, section, sendAndClose } from "../sheet.js";
import { choose } from "./card.js";
import { openLastCard, openLiveCard } from "./live_card.js";

export function answerButton(answer, key, act) {
  const label = answer.face ? face(answer.face) : wording("answer", answer);
  const press = () =>
    answer.line.includes("{face}") ? choose(liveRound(), answer, "answer") : act(answer.line);
  return button(label, press, {
    key,
    id: answer.line,
    style: answer.code === "yes" && "primary",
    "data-code": answer.code,
  });
}

export function openAttention() {
  openSheet(() => {
    const { questions } = screen.view;
    const troubles = troublesOf(screen.view);
    if (questions.length + troubles.length === 0) return null;
    const ask = (question, nth) =>
      section(wording("question", question), h("div.answers", answers(question, nth === 0)));
    return {
      title: t("attention.title"),
      next: [t("keys.correct"), openLastCard],
      body: [questions.map(ask), troubles.map(advice)],
    };
  });
}

function answers(question, keyed) {
  // Several may have insured, so those answers leave the sheet open.
  const one = (answer, index) =>
    answerButton(answer, keyed && digitFor(index), answer.code === "insured" ? send : sendAndClose);
  const seeCard = () => openLiveCard(question.card);
  return [
    question.answers.map(one),
    question.card && button(t("attention.see_card"), seeCard, { key: keyed && "+", style: "quiet" }),
  ];
}

const advice = (alert) =>
  h(
    "p.notice",
    h("b.warn", t(`alert.${alert.kind}`), alert.box && ` · ${t("box", alert)}`),
    " ",
    alert.face && face(alert.face),
    " ",
    remedy(alert),
  );

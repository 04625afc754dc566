// The strip above the keys. It asks and advises without ever stopping play.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button } from "./controls.js";
import { face, placeName, readerProblem, remedy, wording } from "./labels.js";
import { cardsOf, inPlay } from "./screen.js";
import { liveRound } from "./sheet.js";
import { openCard } from "./sheets/card.js";
import { answerButton, openAttention } from "./sheets/attention.js";

const MOST_ANSWERS = 8; // More than these only fit in the sheet.

/** Between rounds Double and Split have no use, so their keys answer yes and no. */
export const keysAnswer = (view) => !inPlay(view) && view.questions.length > 0;

export function attention(view) {
  const [question] = view.questions;
  const notes = notesOf(view);
  const waiting = view.questions.length + view.alerts.length + view.notices.length;
  return [
    h(
      "div.messages",
      { class: question && "asking", "aria-live": "polite" },
      question && h("p.question", { "data-code": question.code }, wording("question", question)),
      notes.slice(0, question ? 1 : 2),
    ),
    h("div.answers", question ? answers(view, question) : movedSeen(view)),
    waiting > 0
      ? button(t("attention.open", { count: waiting }), openAttention, { key: ".", id: "attention" })
      : button(t("keys.mend"), () => openCard(liveRound(), cardsOf(view).at(-1)?.number), { key: ".", id: "mend" }),
  ];
}

function answers(view, question) {
  if (question.answers.length > MOST_ANSWERS) return null;
  const keys = keysAnswer(view) ? { yes: "+", no: "/", done: "/" } : {};
  return question.answers.map((answer) => answerButton(answer, keys[answer.code], send));
}

const movedSeen = (view) =>
  view.moved.length > 0 && button(t("ok"), () => send("ok moved"), { key: !inPlay(view) && "+", id: "moved", style: "primary" });

/** Most pressing first. */
function notesOf({ disk, moved, readers, alerts, notices }) {
  const down = Object.entries(readers).filter(([, { state }]) => state === "down");
  return [
    disk === "full" && h("p.note.alarm", t("disk.full")),
    moved.length > 0 && h("p.note.moves", t("attention.moved"), moved.map(move)),
    [...alerts, ...notices].toReversed().map((alert) =>
      h("p.note.remedy", { "data-id": `${alert.kind} ${alert.card}` }, h("b", t(`alert.${alert.kind}`)), " ", remedy(alert)),
    ),
    down.map(([name, health]) => h("p.note.bad", readerProblem(name, health), ". ", t("health.use_keys"))),
  ].flat().filter(Boolean);
}

const move = (moved) => h("span.move", face(moved.face), t("attention.move", { from: placeName(moved.from), to: placeName(moved.to) }));

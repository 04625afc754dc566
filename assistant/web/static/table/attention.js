// The strip above the keys. It asks and advises without ever stopping play.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button } from "./controls.js";
import { boxInsuredBy } from "./insurance.js";
import { face, placeName, readerProblem, remedy, wording } from "./labels.js";
import { owedNote } from "./owed.js";
import { MOVES_SEEN } from "./payouts.js";
import { cardsOf, inPlay, troublesOf } from "./screen.js";
import { answerButton, openAttention } from "./sheets/attention.js";
import { openLastCard } from "./sheets/live_card.js";

const MOST_ANSWERS = 8; // More than these only fit in the sheet.

/** Between rounds Double and Split have no use, so their keys answer yes and no. */
const keysAnswer = (view) => !inPlay(view) && view.questions.length > 0;

export function attention(view) {
  const [question] = view.questions;
  const notes = notesOf(view);
  const waiting = view.questions.length + troublesOf(view).length;
  const key = !boxInsuredBy(view, ".") && ".";
  return [
    h(
      "div.messages",
      { class: question && "asking", "aria-live": "polite" },
      question &&
        h(
          "p.question",
          { "data-code": question.code },
          wording("question", question),
          facesOf(view, question).map(face),
        ),
      notes.slice(0, question ? 1 : 2),
    ),
    h("div.answers", question ? answers(view, question) : movedSeen(view)),
    waiting > 0
      ? button(t("attention.open", { count: waiting }), openAttention, { key, id: "attention" })
      : button(t("keys.correct"), openLastCard, { key, id: "correct" }),
  ];
}

/** The cards that a question is about, unless its answers are cards themselves. */
function facesOf(view, { faces, card, line }) {
  return (
    faces ??
    cardsOf(view)
      .filter(({ number }) => number === card && !line)
      .map(({ face }) => face)
  );
}

function answers(view, question) {
  if (question.answers.length > MOST_ANSWERS) return null;
  const keys = keysAnswer(view) ? { yes: "+", no: "/", done: "/" } : {};
  const keyOf = ({ code, box, bettor }) => (code === "insured" ? bettor === 1 && `${box}` : keys[code]);
  return question.answers.map((answer) => answerButton(answer, keyOf(answer), send));
}

const movedSeen = (view) =>
  view.moved.length > 0 &&
  button(t("ok"), () => send(MOVES_SEEN.line), { id: "moved", style: "primary" });

/** Most pressing first. */
function notesOf(view) {
  const { disk, moved, readers } = view;
  const down = Object.entries(readers).filter(([, { state }]) => state === "down");
  return [
    disk === "full" && h("p.note.alarm", t("disk.full")),
    moved.length > 0 && h("p.note.moves", t("attention.moved"), moves(moved)),
    owedNote(view),
    troublesOf(view)
      .reverse()
      .map((alert) =>
        h(
          "p.note.remedy",
          { "data-id": `${alert.kind} ${alert.card}` },
          h("b", t(`alert.${alert.kind}`), "."),
          " ",
          remedy(alert),
        ),
      ),
    down.map(([name, health]) => h("p.note.bad", readerProblem(name, health), ". ", t("health.use_keys"))),
  ]
    .flat()
    .filter(Boolean);
}

/** Cards that went the same way are shown together. */
function moves(moved) {
  const way = ({ from, to }) => `${placeName(from)} › ${placeName(to)}`;
  const faces = (which) => moved.filter((card) => way(card) === which).map((card) => face(card.face));
  return [...new Set(moved.map(way))].map((which) => h("span.move", faces(which), which));
}

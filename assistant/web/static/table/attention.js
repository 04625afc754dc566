// The strip above the keys. It asks and advises without ever stopping play.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./commands.js";
import { button } from "./controls.js";
import { demoHint } from "./demo.js";
import { face, placeName, readerProblem, remedy, troubleName } from "./labels.js";
import { owedNote } from "./owed.js";
import { lateBetDetail, mispayNote, sensorNotes } from "./payouts.js";
import { photographFor } from "./photograph.js";
import { answers, asked, hasPictures, isHint, keyInStrip } from "./questions.js";
import { troublesOf } from "./screen.js";
import { openAttention } from "./sheets/attention.js";
import { countDue } from "./sheets/bank.js";
import { openCorrection } from "./sheets/correct.js";

const MOST_ANSWERS = 8; // More than these only fit in the sheet.
const ABOUT_A_STAKE = ["late_bet", "stake_out_of_limits"];

export function attention(view) {
  const [question] = view.questions;
  const notes = notesOf(view);
  const waiting = view.questions.length + troublesOf(view).length;
  return [
    h(
      "div.messages",
      { class: question && [isHint(question) ? "hinting" : "asking", hasPictures(question) && "pictured"], "aria-live": "polite" },
      question && h("p.question", { "data-code": question.code }, asked(view, question)),
      notes.slice(0, question ? 1 : 2),
    ),
    question && photographFor(question),
    question && answersInStrip(view, question),
    h(
      "div.ways",
      countDue(view),
      waiting > 0 && button(t("attention.open", { count: waiting }), openAttention, { id: "attention" }),
      button(t("keys.correct"), openCorrection, { key: ".", id: "correct" }),
    ),
  ];
}

function answersInStrip(view, question) {
  if (question.answers.length > MOST_ANSWERS) return null;
  const keyOf = (answer, index) => keyInStrip(view, answer, index);
  return answers(question, keyOf, ({ line }) => send(line));
}

/** Most pressing first. */
function notesOf(view) {
  const { disk, moved, readers, rescans } = view;
  const down = Object.entries(readers).filter(([, { state }]) => state === "down");
  return [
    disk === "full" && h("p.note.alarm", t("disk.full")),
    view.mispays.map(mispayNote),
    moved.length > 0 && h("p.note.moves", t("attention.moved"), moves(moved)),
    owedNote(view),
    troublesOf(view)
      .reverse()
      .map((alert) =>
        h(
          "p.note.remedy",
          { "data-id": `${alert.kind} ${alert.card}` },
          h("b", troubleName(alert), ABOUT_A_STAKE.includes(alert.kind) && alert.box && lateBetDetail(alert), "."),
          " ",
          remedy(alert),
        ),
      ),
    view.raised_payouts.map((stake) =>
      h("p.note.remedy", h("b", t("alert.raised"), lateBetDetail({ box: stake.box, stake }), "."), " ", t("remedy.raised")),
    ),
    sensorNotes(view),
    down.map(([name, health]) => h("p.note.bad", readerProblem(name, health), ". ", t("health.use_keys"))),
    rescans.length > 0 && h("p.note.rescans", t("attention.rescan"), " ", rescans.map(face), " ", t("attention.rescan_advice")),
    view.journal_lost && h("p.note.bad", t("journal.lost"), ". ", t("journal.tell_supervisor")),
    demoHint(view),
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

// What a trainee is told: how a wrong answer should have gone, a run's score, and the drills to choose from.

import { cards } from "../lib/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button, digitFor } from "../table/controls.js";
import { chips } from "./felt.js";
import { DEALER, accuracy, answerText, drillName, speed, subjectName, workingLines } from "./wording.js";

function mistake(run, verdict, reminder) {
  const { subject, given, right } = verdict;
  return h(
    "div.mistake",
    reminder,
    h("p.bad", [subjectName(run, subject), t("verdict.given", { answer: answerText(run, subject[0], given) })].filter(Boolean).join(" · ")),
    h("p.right-answer", answerText(run, subject[0], right)),
    h("ul.working", workingLines(run, verdict).map((line) => h("li", line))),
    verdict.chips.length > 0 && chips(verdict.chips),
  );
}

/** The felt has been cleared by the time that a mistake is gone over. */
function cardsOf({ subject: [kind, box, hand], felt }) {
  const held = felt.boxes.find((each) => each.box === box)?.hands[(hand ?? 1) - 1];
  const dealerCounts = box === DEALER || kind === "payout";
  return h(
    "div.mistake-cards",
    held && cards(held.cards),
    dealerCounts && h("span", h("span.eyebrow", t("dealer")), " ", cards(felt.dealer.cards)),
  );
}

export const correction = (run, moveOn) =>
  h(
    "section.correction",
    { role: "alert", "data-id": "correction" },
    mistake(run, run.verdict),
    button(t("verdict.next"), moveOn, { key: "Enter", id: "next", style: "primary" }),
  );

export function summary(run, { start, leave }) {
  const figure = (title, value, note) => h("div.panel.figure", h("span.eyebrow", title), h("b", value), h("span.muted", note));
  const toGoOver = (verdict) => h("div.panel", mistake(run, verdict, cardsOf(verdict)));
  return h(
    "section.summary.stack",
    { "data-id": "summary" },
    h("h1", drillName(run.drill, run)),
    h(
      "div.figures",
      figure(t("score.accuracy"), accuracy(run.score), t("score.right", run.score)),
      figure(t("score.speed"), speed(run.score), t("score.each")),
    ),
    h(
      "div.figures",
      button(t("score.others"), leave, { key: "-", id: "leave" }),
      button(t("score.again"), () => start(run.drill), { key: "+", id: "again", style: "primary" }),
    ),
    run.mistakes.length > 0 && [h("h2", t("score.mistakes")), h("div.grid", run.mistakes.map(toGoOver))],
  );
}

export function choices(menu, start) {
  const choice = ({ drill, offered }, index) =>
    button(
      [h("b", drillName(drill, menu)), h("span.muted", t(offered ? `drill.${drill}.about` : "drills.not_offered"))],
      offered && (() => start(drill)),
      { key: digitFor(index), id: drill, style: "choice" },
    );
  return h(
    "section.summary.stack",
    { "data-id": "menu" },
    h("h1", t("practice.drills")),
    h("p.muted", t("drills.about")),
    h("div.grid", menu.drills.map(choice)),
    menu.scores.length > 0 && [h("h2", t("score.latest")), scores(menu)],
  );
}

function scores(menu) {
  const row = (score) =>
    h(
      "tr",
      h("td", drillName(score.drill, menu), score.trainee && h("span.muted", ` · ${score.trainee}`)),
      h("td.number", accuracy(score)),
      h("td.number", speed(score)),
    );
  return h(
    "table",
    h("thead", h("tr", h("th", t("score.drill")), h("th.number", t("score.accuracy")), h("th.number", t("score.speed")))),
    h("tbody", menu.scores.map(row)),
  );
}

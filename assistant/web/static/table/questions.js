// A question in words, its answers as buttons, and which keys give them without opening a sheet.

import { h } from "../lib/dom.js";
import { knows, t } from "../lib/words.js";
import { button, digitFor } from "./controls.js";
import { cardPosition, face, wording } from "./labels.js";
import { picture } from "./picture.js";
import { byCode, cardsAt, cardsOf, completed, inPlay, isRead } from "./screen.js";
import { liveRound } from "./sheet.js";
import { askValue } from "./sheets/face.js";
import { keypadStakes } from "./stakes/entry.js";

// These rest on unusual play alone unless the game names boxes whose money turns on them.
const HINTS = ["stood", "doubled", "split", "surrendered"];
const MOST_SIDE_BY_SIDE = 4; // With more pictured boxes, each story has a row, and its boxes line up in columns.

export const isHint = ({ code, boxes }) => HINTS.includes(code) && boxes.length === 0;

export const hasPictures = (question) => Boolean(question?.answers.some((answer) => answer.picture));

export function asked(view, question) {
  const { round, key, box } = question;
  const card = cardAsked(view, question);
  const named = key && t(knows(`key_name.${key}`) ? `key_name.${key}` : "key_name.other");
  return [
    round && `${t("round", { round })} · `,
    key && box && `${t("box", { box })} · `,
    card && `${cardPosition(view, card.place, cardsAt(view, card.place).findIndex(({ number }) => number === card.number))} · `,
    wording("question", { ...question, key: named }),
    facesOf(view, question).map(face),
  ];
}

/** The card that a question wants named, if it wants one. */
const cardAsked = (view, question) => question.line && cardsOf(view).find(({ number }) => number === question.card);

/** The cards that a question is about, as far as they are known. */
function facesOf(view, { code, faces, card, line, round }) {
  const about = cardsOf(view).filter(({ number }) => number === card && (!line || code === "which_card") && !round);
  return faces ?? about.map(({ face }) => face);
}

/** `keyOf` gets an answer and its index, and `act` the one that is pressed. `more` follows the buttons. */
export function answers(question, keyOf, act, more) {
  const shown = byCode(question.answers, "as_shown")?.picture;
  const buttons = question.answers.map((answer, index) => {
    const named = (name) => liveRound().act(completed(answer, { face: name }));
    const press = () =>
      answer.line.includes("{face}") ? askValue(liveRound(), wording("answer", answer), named) : act(answer);
    return button(label(question, answer, shown), press, {
      key: keyOf(answer, index),
      id: answer.line,
      style: [answer.picture && "story", isHint(question) ? "quiet" : answer.code === "yes" && "primary"],
      "data-code": answer.code,
      "data-means": answer.code === "insured" ? "insure" : answer.line,
    });
  });
  const pictured = question.answers.flatMap((answer) => answer.picture ?? []);
  return h("div.answers", { class: pictured.length > MOST_SIDE_BY_SIDE && "stacked" }, buttons, more);
}

function label(question, answer, shown) {
  if (answer.face) return face(answer.face);
  if (question.key && answer.code === "yes") return t("answer.wager_stands");
  if (!answer.picture) return wording("answer", answer);
  return [picture(answer.picture, shown), h("span.caption", answer.picture === shown && t("answer.on_screen"))];
}

/**
 * Whether the digits pick stories. They do only while no card is likely to be keyed, since a card's value
 * that picked a story would settle a doubt unseen.
 */
export const digitsPick = (view) =>
  Boolean(view.questions[0] && byCode(view.questions[0].answers, "story")) &&
  !inPlay(view) &&
  !keypadStakes(view) &&
  !byCode(view.questions, "name_card") &&
  (!["betting", "idle"].includes(view.phase) || isRead(view));

/** Once the next round has opened, they do so only if no card will be keyed. */
export const digitsAnswerInsurance = (view) =>
  view.questions[0]?.code === "who_insured" && !keypadStakes(view) && (!view.questions[0].round || isRead(view));

/** The key for an answer to the first question. Between rounds Double and Split have no use, so theirs serve. */
export function keyInStrip(view, answer, index) {
  const { answers } = view.questions[0];
  if (answer.code === "insured") return answer.bettor === 1 && digitsAnswerInsurance(view) && `${answer.box}`;
  if (inPlay(view) || keypadStakes(view)) return null;
  if (answer.code === "story" && digitsPick(view)) return digitFor(index);
  const first = (...codes) => codes.map((code) => byCode(answers, code)).find(Boolean);
  if (answer === first("yes", "as_shown")) return "+";
  return answer === first("no", "done", byCode(answers, "yes") && "as_shown", "story") && "/";
}

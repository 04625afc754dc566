// A round's open questions, for a supervisor to answer. An answer's line becomes the amendment.

import { h } from "../dom.js";
import { t } from "../words.js";
import { face, placeName } from "./picture.js";
import { toolRow, valueKeys } from "./tools.js";

const ABOUT_A_FACE = ["name_card", "readers_disagree", "which_card"];
const NOT_YES_OR_NO = ["stories_differ", "other_hands", "refused_key", "lapsed_key", "paused_cards", "not_seen", "out_of_order"];

/** The most pressing one. Hints and questions of routine put no money in doubt, so they are the croupier's. */
export function doubt(editor) {
  const { questions } = editor.draft.base.view;
  const asked = questions.find(({ code, boxes }) => boxes.length > 0 || ABOUT_A_FACE.includes(code));
  if (!asked) return null;
  const stated = NOT_YES_OR_NO.includes(asked.code);
  const title = t(`${stated ? "ruling.doubt" : "question"}.${asked.code}`, asked);
  const answers = asked.answers.filter(({ code }) => code !== "abandon");
  const anyCard = asked.line && { code: "any_card", line: asked.line };
  const choice = (answer) => {
    const name = () => editor.touch({ naming: answer.line, title });
    const press = answer.line.includes("{face}") ? name : () => editor.amend(answer.line);
    return editor.button(label(answer, stated), press, { style: "ruling-answer", "data-code": answer.code });
  };
  return toolRow(title, asked.faces?.map(face), [...answers, anyCard].filter(Boolean).map(choice));
}

export function namingTools(editor) {
  const { naming, title } = editor.selected;
  return valueKeys(editor, title, (text) => editor.amend(naming.replace("{face}", text)));
}

function label(answer, stated) {
  if (answer.picture) return answer.picture.map(pictured);
  if (answer.face) return face(answer.face);
  if (["as_shown", "any_card"].includes(answer.code)) return t(`ruling.answer.${answer.code}`);
  return stated ? t("ruling.answer.was_placed") : t(`answer.${answer.code}`, answer);
}

function pictured({ box, hands }) {
  const hand = ({ cards, doubled, surrendered, turn }) => [
    h("span.cards", cards.map(face)),
    [doubled && t("ruling.doubled"), surrendered && t("ruling.surrendered"), turn && t("ruling.in_turn")]
      .filter(Boolean)
      .join(" "),
  ];
  return h("span.ruling-story", placeName({ box }), hands.map(hand));
}

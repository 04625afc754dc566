// A supervisor's rulings on any round, and what they leave owing.

import { h } from "../../lib/dom.js";
import { get } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { complain } from "../commands.js";
import { button, digitFor, valueKeys } from "../controls.js";
import { debt, face, placeName, total } from "../labels.js";
import { api, screen } from "../screen.js";
import { openSheet, redrawSheet, section } from "../sheet.js";
import { authorise } from "./authorise.js";
import { openBox } from "./box.js";
import { openCard } from "./card.js";

export async function openRulings(round = screen.view.round) {
  if (!round) return openSheet(() => ({ title: t("ruling.title"), body: h("p", t("ruling.none")) }));
  const record = await get(`${api}/rulings/${round}`).catch(complain);
  if (!record) return;
  const { view, status, owed, applied } = record;
  const debts = owed.map((each) => h("p.notice", debt(each)));
  openSheet(() => ({
    title: [t("round", { round }), status && ` · ${t(`status.${status}`)}`],
    body: [
      !applied && h("p.notice.warn", t("ruling.not_applied")),
      debts.length > 0 && section(t("ruling.difference"), h("div.owed", debts)),
      section(t("ruling.how"), h("div.record", layout(view))),
      h(
        "div.choices",
        turnTo(round - 1, "ruling.earlier", "/"),
        turnTo(round + 1, "ruling.later", "*"),
        rulings(view),
      ),
    ],
  }));
}

const rule = (round, title, line) =>
  authorise(title, line, { withReason: true, then: () => openRulings(round) });

function turnTo(round, label, key) {
  const exists = round >= 1 && round <= screen.view.round;
  return button(t(label), exists && (() => openRulings(round)), { key, style: "quiet" });
}

function rulings({ round, phase, alerts }) {
  const unfinished = !["settled", "void"].includes(phase);
  const annul = () => rule(round, t("ruling.void", { round }), `void ${round}`);
  const allow = ({ box, line, number }, index) => {
    const [action] = line.match(/stand|double|split|surrender|insure|even/) ?? [];
    const title = t("ruling.allow", { box, action: action ? t(`ruling.action.${action}`) : line });
    return button(title, () => rule(round, title, `allow ${round} ${number}`), { key: digitFor(index + 1) });
  };
  return [
    button(t("ruling.complete", { round }), unfinished && (() => openCompletion(round)), { key: "1" }),
    button(t("ruling.void", { round }), phase !== "void" && annul, { key: "0", style: "danger" }),
    alerts.filter(({ kind, allowed }) => kind === "illegal_action" && !allowed).map(allow),
  ];
}

/** The round's boxes and cards. They open the croupier's own sheets, whose corrections become amendments. */
function layout(view) {
  const { round, dealer, boxes, spare } = view;
  const amended = {
    view: () => view,
    act: (line) => rule(round, t("ruling.amend", view), `amend ${round} ${line}`),
  };
  const tile = (card) =>
    h("button.tile", { type: "button", onclick: () => openCard(amended, card.number) }, face(card.face));
  const hand = (each) => [each.cards.map(tile), h("b", total({ total: each.total }))];
  const box = (each) => {
    const name = button(t("box", each), () => openBox(amended, each.box));
    return h("div.row", name, each.hands.map(hand));
  };
  return [
    boxes.filter(({ in_play }) => in_play).map(box),
    h("div.row", h("b", placeName("D")), hand(dealer)),
    spare.length > 0 && h("div.row", h("b", placeName(null)), spare.map(tile)),
  ];
}

function openCompletion(round) {
  const title = t("ruling.complete", { round });
  const faces = [];
  const add = (name) => {
    faces.push(name);
    redrawSheet();
  };
  const finish = () => rule(round, title, ["complete", round, ...faces].join(" "));
  openSheet(() => ({
    title,
    body: [
      section(t("ruling.dealer_takes"), h("div.cards.taken", faces.map(face)), valueKeys(add)),
      button(t("ok"), finish, { key: "Enter", style: "primary" }),
    ],
  }));
}

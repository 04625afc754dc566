// A supervisor's rulings on any round, each with a reason and a PIN, and what they leave owing.

import { h, pageData } from "../../lib/dom.js";
import { get } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { complain, submit } from "../commands.js";
import { button, digitFor, digitPad, valueKeys } from "../controls.js";
import { debt, face, placeName, total } from "../labels.js";
import { api, screen } from "../screen.js";
import { openSheet, redrawSheet, section } from "../sheet.js";
import { openBox } from "./box.js";
import { openCard } from "./card.js";

const REASONS = ["misdeal", "misread", "miskeyed", "dispute", "footage"];
const LONGEST_PIN = 12;

export async function openRulings(number = screen.view.round) {
  if (!number) return openSheet(() => ({ title: t("ruling.title"), body: h("p", t("ruling.none")) }));
  const record = await get(`${api}/rulings/${number}`).catch(complain);
  if (!record) return;
  const { view, owed } = record;
  const rule = (title, line) => authorise(title, line, number);
  const round = {
    view: () => view,
    act: (line) => rule(t("ruling.amend", { round: number }), `amend ${number} ${line}`),
  };
  const turn = (to, key, name) =>
    button(t(name), to >= 1 && to <= screen.view.round && (() => openRulings(to)), {
      key,
      id: name,
      style: "quiet",
    });
  const action = (name, press, options) =>
    button(t(`ruling.${name}`, { round: number }), press, { id: name, ...options });
  const allow = ({ kind, line, allowed, number: nth }) => {
    const title = t("ruling.allow", { line });
    return (
      kind === "illegal_action" &&
      !allowed &&
      button(title, () => rule(title, `allow ${number} ${nth}`), { id: "allow" })
    );
  };
  openSheet(() => ({
    title: [t("round", { round: number }), record.status && ` · ${t(`status.${record.status}`)}`],
    body: [
      owed.length > 0 &&
        section(
          t("ruling.difference"),
          h(
            "div.owed",
            owed.map((each) => h("p.notice", debt(each))),
          ),
        ),
      section(t("ruling.how"), h("div.record", layout(round))),
      h(
        "div.choices",
        turn(number - 1, "/", "ruling.earlier"),
        turn(number + 1, "*", "ruling.later"),
        action("complete", !["settled", "void"].includes(view.phase) && (() => openCompletion(number)), {
          key: "1",
        }),
        action(
          "void",
          view.phase !== "void" && (() => rule(t("ruling.void", { round: number }), `void ${number}`)),
          { key: "0", style: "danger" },
        ),
        view.alerts.map(allow),
      ),
    ],
  }));
}

/** The round's boxes and cards, each of which can be touched to amend it. */
function layout(round) {
  const { dealer, boxes, spare } = round.view();
  const tile = (card) =>
    h(
      "button.tile",
      { type: "button", "data-id": card.number, onclick: () => openCard(round, card.number) },
      face(card.face),
    );
  const hand = (each) => [each.cards.map(tile), h("b", total({ total: each.total }))];
  const box = (each) =>
    h(
      "div.row",
      button(t("box", each), () => openBox(round, each.box), { id: `box ${each.box}` }),
      each.hands.map(hand),
    );
  return [
    boxes.filter(({ in_play }) => in_play).map(box),
    h("div.row", h("b", placeName("D")), hand(dealer)),
    spare.length > 0 && h("div.row", h("b", placeName(null)), spare.map(tile)),
  ];
}

function openCompletion(number) {
  const title = t("ruling.complete", { round: number });
  const faces = [];
  const add = (name) => {
    faces.push(name);
    redrawSheet();
  };
  openSheet(() => ({
    title,
    body: [
      section(t("ruling.dealer_takes"), h("div.cards.taken", faces.map(face)), valueKeys(add)),
      button(t("ok"), () => authorise(title, ["complete", number, ...faces].join(" "), number), {
        key: "Enter",
        style: "primary",
      }),
    ],
  }));
}

function authorise(title, line, number) {
  const needsPin = !pageData.supervisor;
  let [chosen, pin, sending] = ["", "", false];
  const change = (action) => (value) => {
    action(value);
    redrawSheet();
  };
  const reason = () =>
    [chosen, document.getElementById("reason")?.value.replaceAll("#", "").trim()].filter(Boolean).join(": ");

  async function confirm() {
    sending = true;
    redrawSheet();
    try {
      await submit(`${line} because ${reason()}`, pin || undefined);
      await openRulings(number);
    } catch (error) {
      complain(error);
      [pin, sending] = ["", false];
      redrawSheet();
    }
  }

  // With a PIN to type, the digits are spoken for, so one key steps through the reasons.
  const texts = REASONS.map((name) => t(`reason.${name}`));
  const option = (text, index) =>
    button(
      text,
      change(() => (chosen = text)),
      {
        key: needsPin ? index === (texts.indexOf(chosen) + 1) % texts.length && "+" : digitFor(index),
        "aria-pressed": `${text === chosen}`,
      },
    );
  openSheet(() => ({
    title,
    body: h(
      "div.entry",
      h(
        "div.stack",
        section(t("ruling.reason"), h("div.choices", texts.map(option))),
        h(
          "label.field",
          h("span", t("ruling.own_words")),
          h("input", { id: "reason", maxlength: 200, autocomplete: "off", oninput: redrawSheet }),
        ),
        button(t("ruling.confirm"), !sending && reason() && (pin || !needsPin) ? confirm : null, {
          key: "Enter",
          id: "confirm",
          style: "primary",
        }),
      ),
      needsPin &&
        section(
          t("ruling.pin"),
          h("output.typed", "•".repeat(pin.length)),
          digitPad(
            change((edit) => (pin = edit(pin).slice(0, LONGEST_PIN))),
            { empty: !pin },
          ),
        ),
    ),
  }));
}

// The deck check, which takes the felt's place: all 52 faces, with the missing and extra ones marked.

import { cardName } from "../lib/card.js";
import { h, toast } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { t } from "../lib/words.js";
import { complain, send } from "./commands.js";
import { button } from "./controls.js";
import { actionKey } from "./keys.js";
import { face } from "./labels.js";
import { api, byCode, completed } from "./screen.js";
import { openSheet, sendAndClose } from "./sheet.js";
import { tableKey } from "./sheets/opening.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const READING_MS = 60_000;
const SPREAD_REFUSALS = { 409: "check.no_picture", 413: "check.too_large", 422: "check.not_a_photo" };

let reading = false;

export function deck({ check }) {
  const tile = (name) => {
    const extra = check.extra.filter((each) => each === name).length;
    const missing = check.missing.includes(name);
    const action = byCode(check.actions, missing ? "add" : "remove");
    const state = missing ? "missing" : extra ? "extra" : "present";
    return h(
      "button.tile",
      {
        type: "button",
        class: state,
        "aria-label": `${cardName(name)}: ${t(`check.${state}`)}`,
        "data-id": name,
        onclick: action && (() => send(completed(action, { face: name }))),
      },
      face(name),
      extra > 0 && h("span.copies", `+${extra}`),
    );
  };
  return h("div.deck", DECK.map(tile));
}

/** Every deck has been counted, so the one in hand is a faulty one that has come back. */
const isSecondLook = ({ done, decks }) => done.length >= decks;

export function checkPrompt({ check }) {
  if (check.over) return [h("p.prompt", t("check.over")), h("p.hint.good", t("check.all_whole", { count: check.decks }))];
  const verdict = check.complete
    ? t("check.complete")
    : t("check.tally", { seen: check.seen, missing: check.missing.length, extra: check.extra.length });
  return [h("p.prompt", t(isSecondLook(check) ? "check.deck_again" : "check.deck", check)), h("p.hint", { class: check.complete && "good" }, verdict)];
}

export function checkedDecks({ check }) {
  const summary = ({ deck, missing, extra }) => {
    const faults = missing.length + extra.length;
    const verdict = faults ? t("check.faults", { count: faults }) : t("check.whole");
    return h("li.badge", { class: faults ? "bad" : "good" }, `${deck} · ${verdict}`);
  };
  return h("ul.checked", { "aria-label": t("check.done") }, check.done.map(summary));
}

export function checkAttention({ check, table }) {
  if (check.over) return null;
  const [doubt] = check.doubtful;
  if (doubt) return doubtful(check, doubt);
  return [
    h("div.messages", h("p.note", t(isSecondLook(check) ? "check.put_right" : "check.how"))),
    h(
      "div.answers",
      table.camera && button(t("check.from_camera"), () => readSpread(), { key: "+" }),
      button(t("check.from_photo"), () => photoInput.click(), { id: "photo" }),
    ),
  ];
}

function doubtful(check, { guess }) {
  const confirm = (name) => completed(byCode(check.actions, "confirm"), { face: name });
  const pick = (name) =>
    h(
      "button.tile",
      { type: "button", "data-id": name, onclick: () => sendAndClose(confirm(name)) },
      face(name),
    );
  const choose = () => openSheet(() => ({ title: t("check.which"), body: h("div.deck", DECK.map(pick)) }));
  return [
    h("div.messages.asking", h("p.question", t("check.doubtful", { count: check.doubtful.length }))),
    h(
      "div.answers",
      guess &&
        button([t("check.it_is"), face(guess)], () => send(confirm(guess)), {
          key: "+",
          id: guess,
          style: "primary",
        }),
      button(t("check.other"), choose, { key: "." }),
      actionKey("check", byCode(check.actions, "dismiss"), "0"),
    ),
  ];
}

export function checkKeys({ check, table_state }) {
  const offered = (actions, code) => byCode(actions, code) ?? { code };
  const open = byCode(table_state.actions, "open");
  if (check.over) return [actionKey("check", byCode(check.actions, "restart"), "/"), tableKey(open, "Enter", "main")];
  return [
    actionKey("keys", { code: "undo", line: check.seen > 0 && "undo" }, "-"),
    actionKey("check", offered(check.actions, "again"), "/"),
    tableKey(open, "*"),
    actionKey("check", offered(check.actions, "next"), "Enter", "main"),
  ];
}

const photoInput = document.getElementById("spread-photo");
photoInput.onchange = () => readSpread(photoInput.files[0]).finally(() => (photoInput.value = ""));

/** With no photograph, the server takes the table camera's picture. */
async function readSpread(photo) {
  if (reading) return;
  reading = true;
  toast(t("check.reading"), "warn");
  try {
    const { cards } = await post(`${api}/spread`, photo, { timeout: READING_MS });
    toast(t("check.read", { count: cards }), cards ? "good" : "bad");
  } catch (error) {
    complain(error, SPREAD_REFUSALS);
  } finally {
    reading = false;
  }
}

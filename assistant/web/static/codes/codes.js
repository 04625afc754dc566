// Learning a deck. The server hears the scans; this page asks it what it has heard.

import { card, cardName } from "../lib/card.js";
import { fill, h, pageData, toast } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { t } from "../lib/words.js";

const POLL_MS = 200;
const api = `/api/tables/${encodeURIComponent(pageData.table)}/codes`;
const element = (id) => document.getElementById(id);

let latest = null;
let refusal = null;

async function change(url, body) {
  try {
    const state = await post(url, body);
    refusal = null;
    show(state);
    return true;
  } catch (error) {
    refusal = error.message; // It may name a line to correct, so it stays longer than a toast.
    if (latest) show(latest);
    return false;
  }
}

async function takeStep(step) {
  if ((await change(`${api}/lesson/${step}`)) && step === "save") toast(t("codes.saved"), "good");
}

const stepButton = (step, attributes = {}) =>
  h("button.button", { "data-id": step, onclick: () => takeStep(step), ...attributes }, t(`codes.${step}`));

function lessonPanel(lesson) {
  if (!lesson) {
    return [h("h2", t("codes.learn")), h("p", t("codes.learn_help")), h("div.row", stepButton("start", { class: "primary" }))];
  }
  const { next, notice, learned, changed } = lesson;
  return [
    h("h2", next ? t("codes.scan", { card: cardName(next) }) : t("codes.complete")),
    h("div.next-card", next && card(next)),
    h("p.muted", t("codes.progress", { done: learned.length }), changed > 0 && ` ${t("codes.moved", { total: changed })}`),
    h(
      "div.row",
      stepButton("back"),
      stepButton("skip", { disabled: !next }),
      stepButton("save", { class: !next && "primary", disabled: !learned.length }),
      stepButton("cancel", { class: "quiet" }),
    ),
    notice && h("p.notice.warn", t(`codes.${notice.kind}`, { card: notice.card && cardName(notice.card) })),
  ];
}

function deckPanel(codes, lesson) {
  const counts = Object.entries(codes).map(([face, count]) => [face, lesson ? +lesson.learned.includes(face) : count]);
  const slot = ([face, count]) =>
    h("span.slot", { class: [!count && "missing", face === lesson?.next && "next"] }, card(face), String(count));
  const known = counts.filter(([, count]) => count).length;
  return [h("h2", t(lesson ? "codes.this_deck" : "codes.known", { known })), h("div.deck", counts.map(slot))];
}

function show(state) {
  const { codes, lesson, reader } = (latest = state);
  const trouble = reader && reader.state !== "ok" && reader.problem !== "learning";
  fill(element("lesson"), lessonPanel(lesson));
  fill(element("deck"), deckPanel(codes, lesson));
  fill(
    element("problems"),
    trouble && h("p.notice.bad", `${t("codes.reader_trouble")} ${reader.detail}`),
    refusal && h("p.notice.bad", refusal),
  );
}

async function poll() {
  try {
    show(await get(api));
    element("offline").hidden = true;
  } catch (error) {
    if (error.status === 401) location.reload();
    element("offline").hidden = false;
  }
  setTimeout(poll, POLL_MS);
}

element("choose").onclick = () => element("file").click();
element("file").onchange = async ({ target }) => {
  const [file] = target.files;
  const hasCodes = Object.values(latest?.codes ?? {}).some(Boolean);
  if (file && (!hasCodes || confirm(t("codes.replace")))) {
    if (await change(`${api}.csv?name=${encodeURIComponent(file.name)}`, file)) toast(t("codes.saved"), "good");
  }
  target.value = "";
};

poll();

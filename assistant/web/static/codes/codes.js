// Learning a deck, and testing scans. The server hears the scans; this page asks it what it has heard.

import { card, cardName } from "../lib/card.js";
import { fill, h, pageData, toast } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { t } from "../lib/words.js";

const POLL_MS = 200;
const api = `/api/tables/${encodeURIComponent(pageData.table)}/codes`;
const element = (id) => document.getElementById(id);

let latest = null;
let refusal = null;
let testing = pageData.unused; // Whether this page wants scans kept from play.

async function change(url, body) {
  try {
    const state = await post(url, body);
    refusal = null;
    testing = true; // Whoever has just worked on the codes will try one next.
    show(state);
    return true;
  } catch (error) {
    refusal = error.message; // It may name a line to correct, so it stays longer than a toast.
    if (latest) show(latest);
    return false;
  }
}

async function takeStep(step) {
  const count = latest.lesson?.learned.length;
  if (step === "cancel" && count && !confirm(t("codes.cancel_sure", { count }))) return;
  if ((await change(`${api}/lesson/${step}`)) && step === "save") toast(t("codes.saved"), "good");
}

const stepButton = (step, attributes = {}, label = t(`codes.${step}`)) =>
  h("button.button", { "data-id": step, onclick: () => takeStep(step), ...attributes }, label);

const told = ({ kind, card, text }) => t(`codes.${kind}`, { card: card && cardName(card), text });

function lessonPanel({ lesson, paused, round_open }) {
  const start = (label) => stepButton("start", { class: "primary", disabled: round_open }, label);
  if (!lesson) return [h("h2", t("codes.learn")), h("p", t("codes.learn_help")), h("div.row", start())];
  const { next, notice, learned, changed } = lesson;
  const asked = next ? t("codes.scan", { card: cardName(next) }) : t("codes.complete");
  return [
    h("h2", paused ? t("codes.paused") : asked),
    h("div.next-card", next && !paused && card(next)),
    h("p.muted", t("codes.progress", { done: learned.length }), changed > 0 && ` ${t("codes.moved", { total: changed })}`),
    h(
      "div.row",
      paused ? start(t("codes.resume")) : [stepButton("back"), stepButton("skip", { disabled: !next })],
      stepButton("save", { class: !next && "primary", disabled: !learned.length }),
      stepButton("cancel", { class: "quiet" }),
    ),
    notice && !paused && h("p.notice.warn", told(notice)),
  ];
}

function trialPanel({ trial, round_open }) {
  const scan = (each) => h("li", { class: each.card ? "good" : "warn" }, each.card && card(each.card), told(each));
  const stop = () => ((testing = false), releaseScanner());
  return [
    h("h2", t("codes.trial")),
    h("p", { class: !trial && "warn" }, t(trial ? "codes.testing" : "codes.playing")),
    trial?.length > 0 && h("ol.scans", trial.map(scan)),
    h("div.row", trial ? stepButton("play", { onclick: stop }) : stepButton("test", { disabled: round_open })),
  ];
}

/** If this fails, the test lapses by itself a few seconds later. */
const releaseScanner = () => fetch(`${api}/lesson/play`, { method: "POST", keepalive: true }).catch(() => null);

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
  if (state.round_open) testing = false;
  fill(element("lesson"), lessonPanel(state));
  fill(element("trial"), (!lesson || state.paused) && trialPanel(state));
  fill(element("deck"), deckPanel(codes, lesson));
  fill(
    element("problems"),
    trouble && h("p.notice.bad", `${t("codes.reader_trouble")} ${reader.detail}`),
    state.round_open && h("p.notice.warn", t(lesson && !state.paused ? "codes.round_waits" : "codes.round_open")),
    refusal && h("p.notice.bad", refusal),
  );
}

async function poll() {
  try {
    show(await (testing && !document.hidden ? post(`${api}/lesson/test`) : get(api)));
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

// Out of sight, the page gives the scanner back to the table at once.
document.onvisibilitychange = () => testing && document.hidden && releaseScanner();

poll();

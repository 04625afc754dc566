// The house deck's tab: show the reader a deck, check the names, and keep what it learns or not.

import { cards as faces } from "../lib/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { api, bench, button, change, fileButton, hasCamera, look, mayWatch } from "./bench.js";
import { pause, said, step, upload, work } from "./bench.js";
import { FACES, board } from "./board.js";

const CAMERAS = ["table-camera", "shoe-camera"];
const FEWEST_CARDS = 13;
const MOST_CARDS = 208;
const LOOK_MS = 100;

let camera = CAMERAS.find(hasCamera);
let cards = [];
let news = null; // What came of the last pictures.
let watching = false;
let lesson = null;

addEventListener("hashchange", () => (watching = false));

export function deckTab() {
  const held = new Set(cards.map((shown) => shown.name).filter(Boolean)).size;
  const { progress, house_deck } = bench.server;
  const ready = held >= FEWEST_CARDS;
  return {
    stage: { camera, wanted: Boolean(camera), small: true },
    watched: camera,
    below: board(cards, rename),
    steps: [
      step(
        "show",
        held === FACES.length,
        CAMERAS.every(hasCamera) && h("div.row", CAMERAS.map(cameraChoice)),
        camera === "shoe-camera" && h("p.muted", t("show.shoe_help")),
        h("div.row", ways(held < FACES.length)),
        !camera && bench.busy && progress === null && said("muted", bench.busy),
        cards.length > 0 && said(held === FACES.length ? "good" : "muted", t("show.held", { held })),
        news && said("warn", news),
      ),
      step(
        "learn",
        lesson,
        h("div.row", button(t("learn.start"), learn, { primary: ready && !lesson, enabled: ready })),
        progress !== null && h("progress", { value: progress, "aria-label": t("learn.doing") }),
        lesson && scores(lesson),
      ),
      step(
        "keep",
        house_deck && !lesson,
        said(house_deck ? "good" : "muted", t(house_deck ? "keep.house" : "keep.stock")),
        h(
          "div.row",
          lesson && button(t("keep.it"), keep, { primary: !isWorse(lesson) }),
          house_deck && button(t("keep.back"), goBack),
        ),
      ),
      h(
        "li.panel.step.aside",
        h("h2", t("fixed.title")),
        h("p.muted", t("fixed.help")),
        h("div.row", h("a.button", { href: `${api}/fixed-cards.zip`, download: true }, t("fixed.export"))),
      ),
    ],
  };
}

const cameraChoice = (name) =>
  button(t(`reader.${name}`), () => ((camera = name), bench.draw()), { "aria-pressed": String(name === camera) });

function ways(primary) {
  const enabled = mayWatch(camera);
  if (watching) return h("button.button.primary", { onclick: () => (watching = false) }, t("show.stop"));
  return [
    camera === "shoe-camera" && button(t("show.watch"), watch, { primary, enabled }),
    camera && button(t("show.take"), () => add(camera), { primary: primary && camera !== "shoe-camera", enabled }),
    fileButton(t("show.files"), add, { accept: "image/*", multiple: true, primary: primary && !camera }),
    cards.length > 0 && button(t("show.again"), () => hold([])),
  ];
}

function hold(shown) {
  if (shown.length > MOST_CARDS) throw new Error(t("show.too_many", { limit: MOST_CARDS }));
  [cards, lesson, news] = [shown, null, null];
  bench.draw();
}

const rename = (shown, name) => hold(cards.flatMap((each) => (each !== shown ? each : name ? { ...each, name } : [])));

const add = (...sources) =>
  work(t("setup.looking"), async () => {
    let [blank, overlapping] = [0, 0];
    for (const source of sources) {
      const found = await look("deck/cards", source);
      hold([...cards, ...found.cards]);
      blank += !found.cards.length;
      overlapping += found.overlapping;
    }
    news = overlapping ? t("show.overlapping", { count: overlapping }) : blank ? t("show.nothing") : null;
  });

/** A card is taken when two looks running agree on it, so never while it is on its way in or out. */
const watch = () =>
  work(t("show.watching"), async () => {
    let before, taken;
    try {
      for (watching = true, bench.draw(); watching; await pause(LOOK_MS)) {
        const found = await look("deck/cards", camera);
        const now = found.cards.map((shown) => shown.name ?? "?").join();
        if (now === before && now !== taken) {
          taken = now;
          hold([...cards, ...found.cards]);
        }
        before = now;
      }
    } finally {
      watching = false;
    }
  });

const learn = () =>
  work(t("learn.doing"), async () => {
    lesson = await upload("deck/lesson", JSON.stringify({ cards: cards.filter((shown) => shown.name) }));
    bench.server.progress = null;
  });

const isWorse = ({ before, after }) => after.wrong > before.wrong || after.read < before.read;

function scores({ before, after, missing }) {
  const better = after.read > before.read || after.wrong < before.wrong;
  const verdict = isWorse({ before, after }) ? "worse" : better ? "better" : "same";
  const row = (kind) =>
    h("tr", { "data-id": kind }, h("th", t(`score.${kind}`)), h("td.number", before[kind]), h("td.number", after[kind]));
  return [
    said(verdict === "worse" ? "bad" : "good", t(`score.${verdict}`, { read: after.read, cards: after.cards })),
    h(
      "table",
      h("thead", h("tr", h("td"), h("th.number", t("score.before")), h("th.number", t("score.after")))),
      h("tbody", ["read", "asked", "wrong"].map(row)),
    ),
    missing.length > 0 && h("p.missing", t("score.missing"), " ", faces(missing)),
  ];
}

const keep = () =>
  work(t("setup.saving"), async () => {
    await change("PUT", "deck", { lesson: lesson.lesson });
    lesson = null;
  });

const goBack = () => confirm(t("keep.sure")) && work(t("setup.saving"), () => change("DELETE", "deck"));

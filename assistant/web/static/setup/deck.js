// The house deck's tab: show the reader a deck, check the names, and keep what it learns or not.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { api, bench, button, change, fileButton, hasCamera, look, mayWatch } from "./bench.js";
import { pause, said, step, upload, work } from "./bench.js";
import { FACES, board } from "./board.js";
import { disputes, isWorthKeeping, scores } from "./verdict.js";

const CAMERAS = ["table-camera", "shoe-camera"];
const FEWEST_CARDS = 13;
const MOST_CARDS = 208;
const LOOK_MS = 100;

let camera = CAMERAS.find(hasCamera);
let cards = [];
let news = []; // What was wrong with the last pictures.
let watching = false;
let lesson = null;
let isKept = false;

const agreed = new WeakSet(); // Cards whose disputed name was confirmed. One that is renamed is a new object.

export const hasUnkeptDeck = () => cards.length > 0 && !isKept;

const named = () => cards.filter((shown) => shown.name);
const allDisputes = () => (lesson?.disputes ?? []).map((dispute) => ({ ...dispute, shown: named()[dispute.place] }));

addEventListener("hashchange", () => (watching = false));

export function deckTab() {
  const held = new Set(named().map((shown) => shown.name)).size;
  const copies = named().length - held;
  const disputed = allDisputes().filter(({ shown }) => !agreed.has(shown));
  const { progress, house_deck } = bench.server;
  const ready = held >= FEWEST_CARDS;
  return {
    stage: { camera, wanted: Boolean(camera), small: true },
    watched: camera,
    below: [disputes(disputed, agree, rename), board(cards, rename, disputed.map(({ shown }) => shown))],
    steps: [
      step(
        "show",
        held === FACES.length,
        CAMERAS.every(hasCamera) && h("div.row", CAMERAS.map(cameraChoice)),
        camera === "shoe-camera" && h("p.muted", t("show.shoe_help")),
        h("div.row", ways(held < FACES.length)),
        !camera && bench.busy && progress === null && said("muted", bench.busy),
        cards.length > 0 && said(held === FACES.length ? "good" : "muted", t("show.held", { held })),
        copies > 0 && said("warn", t("show.copies", { count: copies })),
        news.map((text) => said("warn", text)),
      ),
      step(
        "learn",
        lesson && !disputed.length,
        h("div.row", button(t("learn.start"), learn, { primary: ready && !lesson, enabled: ready })),
        progress !== null && h("progress", { value: progress, "aria-label": t("learn.doing") }),
        lesson && scores(lesson, disputed),
      ),
      step(
        "keep",
        house_deck && !lesson,
        said(house_deck ? "good" : "muted", t(house_deck ? "keep.house" : "keep.stock")),
        h(
          "div.row",
          lesson && button(t("keep.it"), keep, { primary: isWorthKeeping(lesson, disputed), enabled: !disputed.length }),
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
    cards.length > 0 && button(t("show.again"), startAgain),
  ];
}

function hold(shown) {
  if (shown.length > MOST_CARDS) throw new Error(t("show.too_many", { limit: MOST_CARDS }));
  [cards, lesson, news, isKept] = [shown, null, [], false];
  bench.draw();
}

const startAgain = () => (isKept || confirm(t("show.again_sure", { count: cards.length }))) && hold([]);

const agree = (shown) => (agreed.add(shown), bench.draw());

const rename = (shown, name) => hold(cards.flatMap((each) => (each !== shown ? each : name ? { ...each, name } : [])));

const add = (...sources) =>
  work(t("setup.looking"), async () => {
    const troubles = [];
    for (const source of sources) troubles.push(await addOne(source));
    news = troubles.filter(Boolean);
  });

/** Says what was wrong with the picture, if anything, so that one bad picture does not stop the rest. */
async function addOne(source) {
  const name = source.name ?? t(`reader.${source}`);
  try {
    const found = await look("deck/cards", source);
    hold([...cards, ...found.cards]);
    if (found.overlapping) return t("show.overlapping", { name, count: found.overlapping });
    return found.cards.length ? null : t("show.nothing", { name });
  } catch ({ message }) {
    return t("show.left_out", { detail: message.includes(name) ? message : `${name}: ${message}` });
  }
}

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
    lesson = await upload("deck/lesson", JSON.stringify({ cards: named() }));
    bench.server.progress = null;
  });

const keep = () =>
  work(t("setup.saving"), async () => {
    const confirmed = allDisputes().filter(({ shown }) => agreed.has(shown)).map(({ place }) => place);
    await change("PUT", "deck", { lesson: lesson.lesson, confirmed });
    [lesson, isKept] = [null, true];
  });

const goBack = () => confirm(t("keep.sure")) && work(t("setup.saving"), () => change("DELETE", "deck"));

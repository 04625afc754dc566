// The setup page: its tabs, and whether the table is in play.

import { fill, h } from "../lib/dom.js";
import { get, post, uniqueId } from "../lib/server.js";
import { t } from "../lib/words.js";
import { drawShapes } from "./areas.js";
import { api, bench, button, hasCamera, pause, tableApi, work } from "./bench.js";
import { deckTab, hasUnkeptDeck } from "./deck.js";
import { isStarting, isWorking, troubleOf } from "./health.js";
import { shoeTab } from "./shoe.js";
import { keepWatching, show } from "./stage.js";
import { hasUnsavedAreas, loadLayout, tableTab } from "./table.js";

const TABS = { "#table": tableTab, "#shoe": shoeTab, "#deck": deckTab };
const STATE_MS = 1000;

const usualTab = hasCamera("shoe-camera") && !hasCamera("table-camera") ? "#shoe" : "#table";
const part = (id) => document.getElementById(id);

bench.draw = () => {
  const current = location.hash in TABS ? location.hash : usualTab;
  for (const link of document.querySelectorAll("nav a[href^='#']")) link.ariaCurrent = link.hash === current ? "page" : null;
  for (const link of document.querySelectorAll("nav.languages a")) link.hash = location.hash;
  const { stage, plan, watched, below, steps } = TABS[current]();
  show(stage);
  drawShapes(plan);
  fill(part("below"), below);
  fill(part("steps"), steps);
  fill(part("table-state"), tableState());
  fill(part("notices"), [bench.problem && h("p.notice.bad", bench.problem), cameraNotice(watched), reasonToClose(watched)]);
};

function cameraNotice(camera) {
  const trouble = !isStarting(camera) && troubleOf(camera);
  return trouble ? h("p.notice", { class: isWorking(camera) ? "warn" : "bad" }, trouble) : null;
}

function tableState() {
  const { state, out_of_play } = bench.server;
  return [
    h("span.badge", { class: out_of_play ? "muted" : "good" }, t(`state.${state}`)),
    state === "closed" && button(t("setup.open"), () => setTable("open")),
    !out_of_play && button(t("setup.close"), close),
  ];
}

function reasonToClose(camera) {
  const { out_of_play, in_mid_round } = bench.server;
  if (out_of_play || !(in_mid_round || hasCamera(camera))) return null;
  return h("p.notice.warn", t(in_mid_round ? "setup.mid_round" : `close_for.${camera}`));
}

const close = () => (!bench.server.in_mid_round || confirm(t("setup.close_sure"))) && setTable("closed");

const setTable = (state) =>
  work(t("setup.saving"), async () => {
    await post(`${tableApi}/commands`, { id: uniqueId(), line: `table ${state}` });
    bench.server = await get(api);
  });

async function followState() {
  for (;;) {
    await pause(STATE_MS);
    const state = await get(api).catch((error) => (error.status === 401 ? location.reload() : null));
    part("offline").hidden = Boolean(state);
    if (state && JSON.stringify(state) !== JSON.stringify(bench.server)) {
      bench.server = state;
      bench.draw();
    }
  }
}

addEventListener("hashchange", bench.draw);
// The page alone holds this work, so the browser asks before any link, reload or close would lose it.
addEventListener("beforeunload", (event) => {
  if (hasUnkeptDeck() || hasUnsavedAreas()) event.preventDefault();
});
work(t("setup.looking"), loadLayout);
keepWatching();
followState();

// The table camera's tab: the empty felt, a card on each spot, the areas, saving the layout, and a trial deal.

import { h } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { list, t } from "../lib/words.js";
import { MOST_BOXES, Plan } from "./areas.js";
import { api, bench, button, change, hasCamera, look, said, sources, step, work } from "./bench.js";
import { delayStep } from "./delay.js";
import { isStarting, isWorking } from "./health.js";
import { report, summary } from "./report.js";
import { tableTrial } from "./trial.js";

const CAMERA = "table-camera";

let empty = null; // What the server saw on the empty felt,
let analysis = null; // and then with the cards laid.
let still = null;
let plan = null;
let kept = {}; // What the layout knows besides its areas.
let inUse = null; // The areas that the table has,
let downloaded = null; // and those last put in a file. Both are as `drawn` gives them.

const drawn = () => JSON.stringify(plan.layout);

export const hasUnsavedAreas = () => plan?.areas.size > 0 && ![inUse, downloaded].includes(drawn());

/** The layout in use is where the page starts, so that a small change needs no cards. */
export async function loadLayout() {
  const layout = await get(`${api}/layout`);
  if (!layout || plan) return;
  plan = new Plan(bench.draw, layout.frame, layout.areas, layout.betting_spots);
  kept = { outline: layout.outline ?? undefined, index_height: layout.index_height ?? undefined };
  inUse = drawn();
}

export function tableTab() {
  const ready = Boolean(plan?.complete && felt());
  const mayTry = bench.server.following && plan && drawn() === inUse;
  const live = button(t("setup.back_to_live"), () => ((still = null), bench.draw()));
  return {
    stage: { camera: CAMERA, still, marks: plan?.handles() },
    plan,
    watched: CAMERA,
    below: [h("div.row.tools", plan?.tools(button), still && hasCamera(CAMERA) && live), report(analysis)],
    steps: [
      step("felt", empty, sources(CAMERA, t("felt.take"), learnFelt, !empty && !analysis), feltNews()),
      step("cards", analysis?.areas, sources(CAMERA, t("cards.take"), propose, empty && !analysis?.areas), cardNews()),
      step(
        "areas",
        plan?.saved,
        h(
          "div.row",
          button(t("save"), save, { primary: ready && !plan.saved, enabled: ready }),
          button(t("areas.download"), download, { enabled: ready }),
        ),
        plan?.complete && spotNews(),
        plan?.saved && savedNews(),
        plan?.complete && !ready && said("muted", t("areas.need_felt")),
      ),
      hasCamera(CAMERA) && delayStep(CAMERA, mayTry),
      hasCamera(CAMERA) && tableTrial(mayTry ? [...plan.areas.keys()].sort() : null),
    ],
  };
}

const learnFelt = (source) =>
  work(t("setup.looking"), async () => {
    empty = await look("felt", source);
    still = source instanceof File ? empty : null;
    plan ??= new Plan(bench.draw, empty.frame);
    plan.saved = false;
  });

const propose = (source) =>
  work(t("setup.looking"), async () => {
    const printed = (empty?.printed ?? []).flatMap(([x, y]) => [["x", x], ["y", y]]);
    still = analysis = await look("table", source, printed);
    plan = new Plan(bench.draw, analysis.frame, analysis.areas ?? {}, analysis.betting_spots);
    kept = { index_height: analysis.index_height ?? undefined };
  });

function feltNews() {
  const count = empty?.printed.length;
  return empty && (count ? said("warn", t("felt.printed", { count })) : said("good", t("felt.learnt")));
}

function cardNews() {
  if (!analysis) return null;
  if (analysis.areas) return [said("good", t("cards.found", { count: analysis.spots - 1 })), summary(analysis, "p")];
  return said("bad", t(analysis.spots > MOST_BOXES ? "cards.too_many" : "cards.too_few", { spots: analysis.spots }));
}

function spotNews() {
  const boxes = plan.withoutSpots;
  return boxes.length ? said("warn", t("areas.no_spots", { boxes: list(boxes), count: boxes.length })) : said("good", t("areas.spots"));
}

function savedNews() {
  if (!hasCamera(CAMERA)) return said("good", t("areas.saved"));
  if (isStarting(CAMERA)) return said("muted", t("areas.starting"));
  return bench.server.following && isWorking(CAMERA) ? said("good", t("areas.in_use")) : said("bad", t("areas.not_in_use"));
}

/** Without a picture of the empty felt, that of the cards serves, with them painted out. */
function felt() {
  const shape = ([width, height]) => width / height;
  return [empty, analysis].find((seen) => seen && Math.abs(shape(seen.frame) - shape(plan.frame)) < 0.01)?.felt;
}

const layout = () => ({ ...plan.layout, ...kept, felt: felt() });

const save = () =>
  work(t("setup.saving"), async () => {
    const sent = drawn();
    await change("PUT", "layout", layout());
    inUse = sent;
    Object.assign(plan, { saved: true, chosen: null });
    if (hasCamera(CAMERA)) still = null;
  });

const download = () =>
  work(t("setup.saving"), async () => {
    const { text } = await post(`${api}/layout/text`, layout());
    h("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: "layout.toml" }).click();
    downloaded = drawn();
  });

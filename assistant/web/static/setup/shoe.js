// The shoe camera's tab. It needs no layout: only to see each card's corner, large and sharp.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { bench, button, hasCamera, look, mayWatch, sources, step, work } from "./bench.js";
import { delayStep } from "./delay.js";
import { report, summary } from "./report.js";
import { shoeTrial } from "./trial.js";

const CAMERA = "shoe-camera";

let analysis = null;
let still = null;

export function shoeTab() {
  const live = button(t("setup.back_to_live"), () => ((still = null), bench.draw()));
  const seen = analysis?.cards.length > 0;
  return {
    stage: { camera: CAMERA, still },
    watched: CAMERA,
    below: [still && mayWatch(CAMERA) && h("div.row.tools", live), report(analysis)],
    steps: [
      step("shoe", seen),
      step("check", seen, sources(CAMERA, t("check.take"), check, true), analysis && summary(analysis, "p")),
      hasCamera(CAMERA) && delayStep(CAMERA, mayWatch(CAMERA)),
      hasCamera(CAMERA) && shoeTrial(mayWatch(CAMERA)),
    ],
  };
}

const check = (source) =>
  work(t("setup.looking"), async () => {
    still = analysis = await look("shoe", source);
  });

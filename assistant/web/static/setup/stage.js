// The picture: a still that the server has looked at, or a camera's own as it comes.

import { fill, h } from "../lib/dom.js";
import { card } from "../lib/card.js";
import { t } from "../lib/words.js";
import { placed } from "./areas.js";
import { api, bench, hasCamera, jpeg, mayWatch, pause } from "./bench.js";
import { isWorking, troubleOf } from "./health.js";

const FRAME_MS = 250;
const RETRY_MS = 700;

const stage = document.getElementById("stage");
const image = document.getElementById("picture");

let shown = {};

/** Shows `still` if there is one, and else the camera. `marks` lie over either. */
export function show({ camera, still = null, marks = [], wanted = true, small = false }) {
  const live = wanted && !still && mayWatch(camera) ? camera : null;
  if (still !== shown.still || live !== shown.live) {
    shown = { still, live };
    image.hidden = !still;
    if (still) image.src = jpeg(still.picture);
    else image.removeAttribute("src");
  }
  stage.hidden = !wanted;
  stage.classList.toggle("small", small);
  stage.classList.toggle("blank", image.hidden);
  stage.classList.toggle("troubled", Boolean(live) && !isWorking(live));
  stage.classList.toggle("busy", Boolean(bench.busy));
  const read = (still?.cards ?? []).map(({ name, at }) => h("span.read", placed(at, still.frame), card(name)));
  fill(document.getElementById("marks"), h("div", read), h("div", marks));
  fill(document.getElementById("caption"), bench.busy ?? (still ? null : caption(camera)));
}

function caption(camera) {
  if (!hasCamera(camera)) return t("setup.no_camera");
  if (!mayWatch(camera)) return t("shoe.private");
  if (!isWorking(camera)) return troubleOf(camera);
  if (image.hidden) return t("trouble.starting");
  return t(bench.server.cameras[camera].is_file ? "setup.playing_file" : "setup.live");
}

/** Asks for each frame after the last has come, so that a slow machine just shows fewer. */
export async function keepWatching() {
  image.onload = () => stage.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
  for (;;) {
    const came = shown.live && !document.hidden && (await showFrame(shown));
    await pause(came ? FRAME_MS : RETRY_MS);
  }
}

async function showFrame(asked) {
  const frame = await fetch(`${api}/picture?camera=${asked.live}`)
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (asked !== shown) return false;
  URL.revokeObjectURL(image.src);
  if (frame) image.src = URL.createObjectURL(frame);
  if (image.hidden === Boolean(frame)) {
    image.hidden = !frame;
    bench.draw();
  }
  return Boolean(frame);
}

// Measuring how late a camera's pictures are: the technician presses a button while dealing a card.

import { h } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { t } from "../lib/words.js";
import { api, bench, button, change, said, step, work } from "./bench.js";
import { isWorking } from "./health.js";

const seconds = (value) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "second", minimumFractionDigits: 2 }).format(value);

/** A video file has no delay, and so no such step. */
export function delayStep(camera, ready) {
  const name = camera === "shoe-camera" ? "delay_shoe" : "delay_table";
  if (bench.server.cameras[camera].is_file) return null;
  const delay = bench.server.delays[camera];
  if (!(ready && delay && isWorking(camera))) return step(name, false);
  const { in_use, configured, measured, longest, tries } = delay;
  const mayKeep = measured !== null && measured <= longest && !configured;
  // On the way down, since that is the moment that the hand means.
  const presses = { onpointerdown: () => press(camera), onkeydown: (event) => isPress(event) && press(camera) };
  return step(
    name,
    in_use > 0 && tries.length === 0,
    h(
      "div.row",
      button(t("delay.now"), null, { enabled: bench.server.out_of_play, "data-id": "now", ...presses }),
      button(t("delay.keep"), () => keep(camera), { primary: mayKeep, enabled: mayKeep }),
    ),
    tries.length > 0 && h("p", t("delay.tries", { tries: tries.map(seconds).join(" · ") })),
    news(delay),
    said("muted", t(configured ? "delay.configured" : "delay.in_use", { delay: seconds(in_use) })),
  );
}

const isPress = ({ key, repeat }) => !repeat && [" ", "Enter"].includes(key);

function news({ press, measured, longest, tries, tries_wanted }) {
  if (press) return said(press === "waiting" ? "muted" : "warn", t(`delay.${press}`));
  if (measured > longest) return said("bad", t("delay.too_long", { delay: seconds(measured), longest: seconds(longest) }));
  if (measured !== null) return said("good", t("delay.measured", { delay: seconds(measured) }));
  return tries.length === tries_wanted && said("warn", t("delay.scattered"));
}

async function press(camera) {
  bench.server = await post(`${api}/delay/press?camera=${camera}`).catch(() => bench.server);
  bench.draw();
}

const keep = (camera) => work(t("setup.saving"), () => change("PUT", `delay?camera=${camera}`));

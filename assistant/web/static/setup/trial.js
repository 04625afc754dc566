// The last step for either camera: a few cards are dealt, and the table's own reader says what it saw.

import { cards } from "../lib/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { nameOf } from "./areas.js";
import { bench, said, step } from "./bench.js";
import { isWorking, troubleOf } from "./health.js";

const UNREAD = "?";

/** `areas` are the numbers of those in use, or null while there is nothing to try. */
export function tableTrial(areas) {
  const camera = "table-camera";
  if (!areas) return step("trial_table", false);
  const facesOn = (area) => bench.server.trial.areas[area] ?? [];
  const isRead = (area) => facesOn(area).length > 0 && !facesOn(area).includes(UNREAD);
  const row = (area) =>
    h("li", { "data-id": area, class: isRead(area) && "read-well" }, h("span", nameOf(area)), cards(facesOn(area)));
  const list = h("ul.trial", areas.map(row));
  return trial("trial_table", camera, areas.filter(isRead).length, areas.length, areas.flatMap(facesOn), list);
}

export function shoeTrial(ready) {
  if (!ready) return step("trial_shoe", false);
  const { passes, passes_wanted } = bench.server.trial;
  const running = passes.length - 1 - passes.lastIndexOf(UNREAD);
  return trial("trial_shoe", "shoe-camera", running, passes_wanted, passes, h("p.trial", cards(passes)));
}

function trial(name, camera, read, wanted, faces, shown) {
  if (!isWorking(camera)) return step(name, false, said("warn", troubleOf(camera)));
  const passed = read === wanted;
  return step(
    name,
    passed,
    shown,
    passed ? said("good", t("trial.passed")) : said("muted", t(`${name}.progress`, { read, wanted })),
    passed && bench.server.out_of_play && said("muted", t("trial.then_open")),
    faces.includes(UNREAD) && said("warn", t("trial.unread")),
  );
}

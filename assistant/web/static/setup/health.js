// How a camera is, in the technician's words.

import { knows, t } from "../lib/words.js";
import { bench } from "./bench.js";

const healthOf = (camera) => bench.server.cameras[camera];

/** Whether its reader is following what happens now, though perhaps with a warning. */
export function isWorking(camera) {
  const health = healthOf(camera);
  return Boolean(health) && health.state !== "down" && !["frozen", "unused"].includes(health.problem);
}

export const isStarting = (camera) => healthOf(camera)?.problem === "starting";

/** What is wrong and what to do about it, or null. A problem with no words here is told in the reader's own. */
export function troubleOf(camera) {
  const health = healthOf(camera);
  if (!health || health.state === "ok") return null;
  return knows(`trouble.${health.problem}`) ? t(`trouble.${health.problem}`) : health.detail;
}

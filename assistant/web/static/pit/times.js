// Times of day on the CCTV's clock, and how long ago something began.

import { h, pageData } from "../lib/dom.js";
import { language, t } from "../lib/words.js";

const { content: timeZone, dataset } = document.getElementById("house-clock");
const clock = new Intl.DateTimeFormat(language, { timeStyle: "medium", hourCycle: "h23", timeZone });
const serverLead = pageData?.now ? pageData.now * 1000 - Date.now() : 0;

export const cctvTime = (moment) => clock.format((moment + Number(dataset.cctvOffset)) * 1000);

/** `since` is a time as the journal writes it. `precision` is "seconds" or "minutes". */
export const elapsed = (since, precision) => h("time", { datetime: since, "data-precision": precision }, inWords(since, precision));

export function updateElapsed() {
  for (const element of document.querySelectorAll("time[data-precision]")) {
    const words = inWords(element.dateTime, element.dataset.precision);
    if (element.textContent !== words) element.textContent = words;
  }
}

function inWords(since, precision) {
  const seconds = Math.max(0, Math.floor((Date.now() + serverLead - Date.parse(since)) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return t("elapsed.hours", { hours, minutes: `${minutes}`.padStart(2, "0") });
  return minutes || precision === "minutes" ? t("elapsed.minutes", { minutes }) : t("elapsed.seconds", { seconds });
}

// Times on the CCTV's clock, as on the closing sheet, wherever the browser thinks it is.

import { pageData } from "../lib/dom.js";
import { language } from "../lib/words.js";

const inHouseTime = (options) => {
  const format = new Intl.DateTimeFormat(language, { ...options, hourCycle: "h23", timeZone: pageData.zone });
  return (time) => format.format(new Date(time).getTime() + 1000 * pageData.cctvOffset);
};

export const timeOfDay = inHouseTime({ timeStyle: "short" });
export const dayAndTime = inHouseTime({ dateStyle: "medium", timeStyle: "short" });

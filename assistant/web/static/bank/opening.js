// How an opening float differs from the last closing count.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { denomination, shown } from "./amounts.js";

/** None unless both were counted by denomination. */
function changedStacks(now, then, currency) {
  if (!now.size || !then.size) return [];
  return [...new Set([...now.keys(), ...then.keys()])]
    .sort((a, b) => b - a)
    .map((value) => ({ value: denomination(value, currency), now: now.get(value) ?? 0, then: then.get(value) ?? 0 }))
    .filter((stack) => stack.now !== stack.then);
}

/** Shown only once something is counted, so that the opener starts from the tray and not from the page. */
export function sinceLastClosing({ before, currency }, { total, counts }) {
  if (total === undefined || before?.currency !== currency || before.totals.closing === null) return null;
  const difference = total - before.totals.closing;
  const changed = changedStacks(new Map(counts), new Map(before.closing_counts), currency);
  return h(
    "div.notice.comparison",
    { class: difference ? "warn" : "good" },
    t(difference ? "opening.differs" : "opening.same", {
      shift: before.number,
      closing: shown(before.totals.closing, currency),
      difference: shown(difference, currency, { signed: true }),
    }),
    changed.length > 0 && h("ul", changed.map((stack) => h("li", t("opening.stack", stack)))),
  );
}

// Whether the picture is good enough, in plain words, and what to change.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const SIGNS = { good: "✓", warn: "!", bad: "✕", unknown: "–" };

/** The whole report in one line, as an element of the kind given. */
export function summary(analysis, tag) {
  if (!analysis.cards.length) return h(tag, { class: "bad" }, t("report.none"));
  const has = (verdict) => analysis.findings.some((finding) => finding.verdict === verdict);
  const worst = ["bad", "warn"].find(has) ?? "good";
  return h(tag, { class: worst }, t(`report.${worst}`));
}

export const report = (analysis) =>
  analysis &&
  h(
    "section.report.panel",
    { "aria-live": "polite" },
    summary(analysis, "h2"),
    !analysis.cards.length && h("p", t("report.none_help")),
    h("ul", analysis.findings.map(finding)),
  );

const finding = ({ topic, verdict, value }) =>
  h(
    "li",
    { "data-id": topic, "data-verdict": verdict },
    h("span.sign", { class: verdict, role: "img", "aria-label": t(`verdict.${verdict}`) }, SIGNS[verdict]),
    h("strong", t(`${topic}.title`)),
    h("span", t(`${topic}.${verdict}`, { value })),
  );

// Whether the picture is good enough, in plain words, and what to change.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const SIGNS = { good: "✓", warn: "!", bad: "✕", unknown: "–" };

export function report(survey) {
  if (!survey) return null;
  const has = (verdict) => survey.findings.some((finding) => finding.verdict === verdict);
  const overall = !survey.cards.length ? "none" : (["bad", "warn"].find(has) ?? "good");
  return h(
    "section.report.panel",
    { "aria-live": "polite" },
    h("h2", { class: overall === "none" ? "bad" : overall }, t(`report.${overall}`)),
    overall === "none" && h("p", t("report.none_help")),
    h("ul", survey.findings.map(finding)),
  );
}

const finding = ({ topic, verdict, value }) =>
  h(
    "li",
    { "data-id": topic, "data-verdict": verdict },
    h("span.sign", { class: verdict, role: "img", "aria-label": t(`verdict.${verdict}`) }, SIGNS[verdict]),
    h("strong", t(`${topic}.title`)),
    h("span", t(`${topic}.${verdict}`, { value })),
  );

// The morning report: what the night's footage showed, most money first.

import { fill, h, pageData } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { API, atStake, button, clipOf, findingDetail, findingName, labelBadge, part, refusalNotice, reviewRow } from "./shared.js";

function item({ review, table, file, currency, round, index }) {
  const finding = round.findings[index];
  const stage = h("div.clip.no-print");
  async function play({ currentTarget: pressed }) {
    pressed.disabled = true;
    fill(stage, h("p.muted", t("review.cutting")));
    try {
      const src = await clipOf(`${API}/${review}/rounds/${round.number}`);
      fill(stage, h("video", { src, controls: true, autoplay: true, playsinline: true }));
    } catch (refusal) {
      fill(stage, refusalNotice(refusal));
      pressed.disabled = false;
    }
  }
  return h(
    "li.alert",
    { class: !finding.proven && "closed" },
    h("div.what", h("b", findingName(finding)), atStake(finding, currency)),
    h("p.detail.muted", [table ? t("table", { table }) : file, round.time].join(" · "), labelBadge(round)),
    findingDetail(finding),
    h("div.row", button(t("review.morning.clip"), play), h("a.button.quiet", { href: `/pit/reviews/${review}#${round.number}.${index}` }, t("floor.review"))),
    stage,
  );
}

/** "No findings" must not pass for "nothing wrong", so each file says what could not be judged. */
const covered = (review) =>
  reviewRow(
    review,
    review.unsure > 0 && h("span.badge.warn", t("review.morning.unsure", { count: review.unsure })),
    review.blind > 0 && h("span.badge.warn", t("review.morning.blind")),
    review.record_is_away && h("span.badge.warn", t("review.morning.not_lined_up")),
  );

const { findings, reviews } = pageData;
const rounds = reviews.reduce((sum, review) => sum + review.rounds, 0);
fill(part("findings"), findings.length ? findings.map(item) : reviews.length > 0 && h("li.panel.muted", t("review.morning.nothing", { rounds: t("rounds", { count: rounds }) })));
fill(part("reviews"), reviews.length ? reviews.map(covered) : h("li.none.muted", t("review.morning.none")));

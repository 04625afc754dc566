// What every review page says: a review's state, a problem, a finding. And fetching a round's clip.

import { h } from "../lib/dom.js";
import { get, Refused } from "../lib/server.js";
import { knows, number, t } from "../lib/words.js";
import { alertDetail, alertName } from "../pit/alerts.js";
import { face, minorMoney } from "../pit/shared.js";

export const API = "/api/pit/reviews";

const CLIP_MS = 700;
const TONES = { done: "good", failed: "bad", cancelled: "warn", ready: "warn" };

export const part = (id) => document.getElementById(id);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const button = (label, onclick, attributes = {}) => h("button.button", { type: "button", onclick, ...attributes }, label);
export const field = (label, control) => h("label.field", h("span", label), control);

/** `choices` are pairs of a value and its label. */
export const select = (attributes, choices, chosen) =>
  h("select", attributes, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** A camera or a set of rules, named as `table:1`, `saved:Dome 4` or a plain word. */
export function choiceName(choice) {
  const [kind, name] = choice.split(":");
  return kind === "table" ? t("table", { table: name }) : (name ?? kind);
}

export const cameraChoices = (cameras) => [["auto", t("review.automatic")], ...cameras.map((camera) => [camera, choiceName(camera)])];

export const gigabytes = (bytes) =>
  number(bytes / (bytes < 1e9 ? 1e6 : 1e9), { style: "unit", unit: bytes < 1e9 ? "megabyte" : "gigabyte", maximumFractionDigits: 1 });

export function duration(seconds) {
  const unit = (value, unit) => number(value, { style: "unit", unit });
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return unit(Math.ceil(seconds), "second");
  return minutes < 60 ? unit(minutes, "minute") : `${unit(Math.floor(minutes / 60), "hour")} ${unit(minutes % 60, "minute")}`;
}

export const fileNames = ({ files }) => files[0] + (files.length > 1 ? ` +${files.length - 1}` : "");

export const about = (review) =>
  [review.table && t("table", review), review.start?.replace("T", " "), review.duration && duration(review.duration)].filter(Boolean).join(" · ");

export const stateBadge = ({ state, problem, cards_outside: outside, holes }) =>
  h("span.badge", { class: state === "done" && (problem || outside || holes.length) ? "warn" : (TONES[state] ?? "muted") }, t(`review.state.${state}`));

export function progress({ state, reached, duration: whole, seconds_left: left }) {
  if (!["preparing", "running"].includes(state)) return null;
  const known = reached !== null && whole;
  const said = left !== null ? t("review.left", { time: duration(left) }) : reached !== null && t("review.reached", { time: duration(reached) });
  return h("div.progress", h("progress", { max: whole, value: known ? reached : null, "aria-label": t(`review.state.${state}`) }), said && h("span.muted", said));
}

export const problemNotice = ({ code, detail }) =>
  h("p.notice", { class: code === "cut_short" ? "warn" : "bad" }, t(`review.problem.${code}`), detail && h("small.muted", { lang: "en" }, detail));

/** A refusal with a cause has words in the page's language. */
export const refusalNotice = ({ cause, detail, message }) =>
  knows(`review.problem.${cause}`) ? problemNotice({ code: cause, detail }) : h("p.notice.bad", message);

export const reviewRow = (review, ...more) =>
  h(
    "li",
    { "data-id": review.id },
    h(
      "a",
      { href: `/pit/reviews/${review.id}` },
      h("span.name", h("b", fileNames(review)), h("span.muted", about(review))),
      h("span.row", progress(review), more, (review.rounds > 0 || review.state === "done") && t("rounds", { count: review.rounds }), stateBadge(review)),
      review.cards_outside > 0 && h("span.problem.warn", t("review.outside", { cards: review.cards_outside })),
      review.problem && h("span.problem.warn", t(`review.problem.${review.problem.code}`)),
    ),
  );

export const labelBadge = ({ label }) => label !== "certain" && h("span.badge.warn", t(`review.label.${label}`));

export const findingName = (finding) => (finding.alert ? alertName(finding) : t(`review.finding.${finding.kind}`));

export function atStake({ alert, proven, amount, stakes }, currency) {
  if (!proven) return h("span.badge.muted", t("review.unproven"));
  if (!stakes) return h("span.muted", t("review.no_money"));
  const figure = amount ? minorMoney(amount, currency) : t("review.stakes", { multiple: number(stakes) });
  return h("b.at-stake", t(alert ? "review.staked" : "review.apart", { amount: figure }));
}

/** A card's number beside its face reads as two cards, so the number is put in a sentence. */
function cause(alert, parts) {
  if (!alert.card || parts) return alertDetail({ ...alert, parts, card: null });
  const said = t(alert.kind === "illegal_action" ? "review.card_out_of_turn" : "review.nth_card", alert);
  return h("p.detail", face(alert.face), h("span", alert.box && `${t("box", alert)} · `, said));
}

export function findingDetail({ alert, parts, places, records }) {
  const hand = ({ cards, total, doubled }) => h("span", h("span.cards", cards.map(face)), ` ${total ?? "?"}`, doubled && " ×2");
  const side = (label, hands) => h("span.detail", h("span.muted", t(label)), hands.length ? hands.map(hand) : t("dispute.no_cards"));
  const place = ({ box, footage, record }) =>
    h("p.detail.differing", h("b", box ? t("box", { box }) : t("dealer")), side("review.in_footage", footage), side("review.in_record", record));
  const link = (id, index) => h("a", { href: `/pit/rounds/${id}` }, `${t("review.open_record")} ${records.length > 1 ? index + 1 : ""}`);
  return [alert && cause(alert, parts), places.map(place), records.length > 0 && h("p.detail", records.map(link))];
}

/** Waits until it is cut, and fetches it whole, since a player would hold a request open. Null once it is not `wanted`. */
export async function clipOf(address, wanted = () => true) {
  while (wanted()) {
    const { name, problem } = await get(`${address}/clip`);
    if (problem) throw new Refused(409, problem.detail, problem.code);
    if (name) {
      const response = await fetch(`${address}/files/${name}`).catch(() => null);
      if (!response?.ok) throw new Refused(response?.status ?? 0);
      const clip = await response.blob();
      return wanted() ? URL.createObjectURL(clip) : null;
    }
    await pause(CLIP_MS);
  }
  return null;
}

/** Calls `refresh` for as long as the page is open, and says when the server is lost. */
export async function keepFresh(refresh, ms = 1500) {
  for (;;) {
    await pause(ms);
    if (document.hidden) continue;
    const refusal = await refresh().then(() => null, (error) => error);
    if (refusal && !(refusal instanceof Refused)) throw refusal;
    if (refusal?.status === 401) location.reload();
    if (refusal?.status === 404) location.assign("/pit/reviews");
    part("offline").hidden = refusal?.status !== 0;
  }
}

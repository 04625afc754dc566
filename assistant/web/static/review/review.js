// A review's page: its state, then its settings until it starts, then its rounds as they are found.

import { fill, h, pageData } from "../lib/dom.js";
import { get, post, request } from "../lib/server.js";
import { list, t } from "../lib/words.js";
import { Player } from "./player.js";
import { showSettings } from "./settings.js";
import {
  about, API, atStake, button, duration, field, fileNames, findingName, keepFresh, labelBadge, part, problemNotice, progress, refusalNotice, stateBadge,
} from "./shared.js";
import { video } from "./transport.js";

const address = `${API}/${pageData.id}`;
const BLIND_SHOWN = 6;
const HOLES_SHOWN = 6;

let review = pageData;
let settings = null;
let found = null;
let player = null;
let refusal = null;
let loaded = null; // The state and the count of rounds, when the rest was last fetched.

async function refresh() {
  const latest = await get(address);
  const now = `${latest.state} ${latest.rounds}`;
  if (now !== loaded) {
    if (!player || !latest.rounds) settings = await get(`${address}/settings`);
    if (latest.state === "ready") showSettings(address, latest, settings, act);
    if (latest.rounds || latest.state === "done") await loadRounds();
    else {
      found = player = null;
      video.pause();
    }
  }
  [review, loaded] = [latest, now];
  draw();
}

async function loadRounds() {
  found = await get(`${address}/rounds`);
  if (!found.rounds.length) return;
  player ??= new Player(address, settings, () => loadRounds().then(draw));
  const open = found.rounds.find(({ number }) => number === player.number);
  if (open) player.update(open, found.currency);
  else openAsked();
}

/** The address ends in `#round` or `#round.finding`. With neither, the list's first is opened. */
function openAsked() {
  const [number, finding] = location.hash.slice(1).split(".").map(Number);
  const round = found.rounds.find((round) => round.number === number);
  open(round ?? found.rounds[0], round ? finding : 0);
}

function open(round, finding) {
  history.replaceState(null, "", `#${round.number}`);
  for (const link of document.querySelectorAll("nav.languages a")) link.hash = location.hash;
  player.open(round, found.currency, finding).then(draw);
  queueMicrotask(draw);
}

async function act(job) {
  try {
    refusal = null;
    await job();
    loaded = null;
    await refresh();
  } catch (error) {
    refusal = error;
    draw();
    part("notices").scrollIntoView({ block: "nearest" });
  }
}

const prepare = (fps = settings.fps) => act(() => post(`${address}/prepare`, { camera: settings.camera, fps }));

async function remove() {
  if (!confirm(t("review.delete_sure"))) return;
  await act(() => request("DELETE", address).then(() => location.assign("/pit/reviews")).then(() => new Promise(() => {})));
}

function draw() {
  const { state } = review;
  const has = (...states) => states.includes(state);
  const again = () => (!review.rounds || confirm(t("review.again_sure"))) && prepare();
  fill(
    part("heading"),
    h("div", h("p.eyebrow", about(review), review.start && review.start_is_guessed && ` (${t("review.start_guessed")})`), h("h1", fileNames(review), " ", stateBadge(review))),
    h(
      "div.row",
      progress(review),
      has("preparing", "queued", "running") && button(t("cancel"), () => act(() => post(`${address}/cancel`))),
      review.may_resume && button(t("review.resume"), () => act(() => post(`${address}/resume`)), { class: "primary" }),
      has("uploading") && button(t("review.what_arrived"), () => prepare()),
      has("done", "cancelled", "failed") && button(t("review.again"), again, { class: "quiet" }),
      button(t("review.delete"), remove, { class: "quiet" }),
    ),
  );
  fill(part("notices"), refusal && refusalNotice(refusal), review.problem && problemNotice(review.problem), frameRateForm(), review.numbers_are_guessed && h("p.notice.warn", t("review.numbers_guessed")), unseen(), notices());
  part("setting-up").hidden = state !== "ready";
  part("watching").hidden = !player;
  if (player) fill(part("rounds"), found.rounds.map(row));
}

function frameRateForm() {
  const onsubmit = (event) => (event.preventDefault(), prepare(event.target.fps.valueAsNumber));
  const input = h("input", { type: "number", name: "fps", min: 0.1, max: 1000, step: "any", required: true });
  return review.problem?.code === "no_frame_rate" && h("form.row.ends", { onsubmit }, field(t("review.fps"), input), h("button.button.primary", t("review.go_on")));
}

const say = (tone, key, values) => h("p.notice", { class: tone }, t(key, values));

/** Play that the review cannot have seen. */
function unseen() {
  const { cards_outside: cards, holes } = review;
  return [
    cards > 0 && say("bad", "review.outside", { cards }),
    holes.slice(0, HOLES_SHOWN).map(({ missing, before }) => say("warn", "review.hole", { time: duration(Math.round(missing)), file: before })),
    holes.length > HOLES_SHOWN && say("warn", "review.holes", { holes: holes.length }),
  ];
}

function notices() {
  if (!found) return ["uploading", "preparing", "queued", "running"].includes(review.state) && say("muted", `review.wait.${review.state}`);
  const { rounds, blind, renumbered, record_is_away: isAway } = found;
  const numbers = Object.entries(renumbered).map((pair) => pair.join(" → "));
  const paired = rounds.filter(({ record }) => record).length;
  const lineUp = () => say(paired ? "muted" : "warn", paired ? "review.lined_up" : "review.not_lined_up", { paired, rounds: rounds.length, table: review.table });
  return [
    !rounds.length && say("warn", "review.no_rounds"),
    found.ends_in && say("warn", "review.ends_in", { round: found.ends_in }),
    isAway ? say("warn", "review.record_is_away") : review.table && rounds.length > 0 && lineUp(),
    numbers.length > 0 && say("warn", "review.renumbered", { boxes: list(numbers) }),
    blind.length > 0 && say("warn", "review.blind", { times: blind.slice(0, BLIND_SHOWN).join(", ") + (blind.length > BLIND_SHOWN ? "…" : "") }),
  ];
}

const row = (round) =>
  h(
    "li",
    { "data-id": round.number },
    h(
      "button",
      { onclick: () => open(round, 0), "aria-current": round.number === player.number && "true" },
      h("span.row", h("b", t("round", { round: round.number })), h("time.muted", round.time), labelBadge(round), round.corrected && h("span.badge.ruled", t("review.corrected")), round.concluded && h("span.good", { title: t("review.conclusion") }, "✓")),
      round.findings.map((finding) => h("span.row.found-here", h("span", { class: finding.proven ? "bad" : "muted" }, findingName(finding)), atStake(finding, found.currency))),
    ),
  );

draw();
refresh().finally(() => keepFresh(refresh));

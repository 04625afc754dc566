// The drills. The page holds no rules and no answers: the server deals, judges and keeps the time.

import { fill, h, toast } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { t } from "../lib/words.js";
import { button } from "../table/controls.js";
import { listen } from "../table/input.js";
import { api } from "../table/screen.js";
import { felt } from "./felt.js";
import { pad, praise } from "./pad.js";
import { choices, correction, summary } from "./results.js";

const PRACTICE = `${api}/practice`;

let run = null;
let menu = null;
let typed = "";
let isWaiting = false;

function draw() {
  const isRunning = Boolean(run?.subject);
  document.body.classList.toggle("is-running", isRunning);
  document.body.dataset.question = run?.number ?? "";
  fill(document.getElementById("progress"), isRunning && progress());
  fill(document.getElementById("content"), content());
  document.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
}

function content() {
  if (!run) return choices(menu, start);
  if (!run.subject) return summary(run, { start, leave });
  return [felt(run), run.is_held ? correction(run, moveOn) : pad(run, typed, { type, answer }), praise(run)];
}

const progress = () => [
  h("progress", { max: run.rounds, value: run.round, "aria-label": t("drills.progress", run) }),
  h("span.tally", { role: "img", "aria-label": t("score.right", run.score) }, `${run.score.right}/${run.score.asked}`),
  button(t("drills.stop"), leave, { id: "stop", style: "quiet" }),
];

function type(text) {
  typed = text;
  draw();
}

/** One request at a time. What was typed stays if it fails, so the same press can be tried again. */
async function play(request) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    run = await request();
    history.replaceState(null, "", `#${run.id}`); // So that a reload goes on with the run.
    type("");
  } catch (refusal) {
    if (refusal.status === 404) await leave();
    complain(refusal);
  } finally {
    isWaiting = false;
  }
}

const start = (drill) => play(() => post(PRACTICE, { drill }));
const answer = (action, amount) => play(() => post(`${PRACTICE}/${run.id}/answer`, { number: run.number, action, amount }));
const moveOn = () => play(() => post(`${PRACTICE}/${run.id}/next`, { number: run.number }));

async function leave() {
  try {
    menu = await get(PRACTICE);
  } catch (refusal) {
    return complain(refusal);
  }
  run = null;
  history.replaceState(null, "", location.pathname + location.search);
  draw();
}

function complain({ status, message }) {
  if (status === 401) location.reload(); // The next page says what to do.
  else toast(message);
}

listen();
const resumed = location.hash.match(/^#(\w+)$/)?.[1];
if (resumed) play(() => get(`${PRACTICE}/${resumed}`));
else leave();

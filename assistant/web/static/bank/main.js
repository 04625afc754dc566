// The bank's page: shows the place in the address, and keeps it up with the table.

import { fill, h, pageData } from "../lib/dom.js";
import { follow, get } from "../lib/server.js";
import { t } from "../lib/words.js";
import { shown } from "./amounts.js";
import { Draft } from "./drafts.js";
import { entryPage } from "./entries.js";
import { entryForm, misfitOf } from "./form.js";
import { KINDS, addressOf, api, display, placeOf } from "./places.js";
import { shiftList, shiftPage } from "./shifts.js";

const SHIFTS_LISTED = 100;
const GLANCE_MS = 900; // For which a buy-in is confirmed, before the display comes back.

const [content, notice] = ["content", "notice"].map((id) => document.getElementById(id));

let { view } = pageData;
let place, shift, draft, form;
let fetches = 0; // Only the newest is shown.

function say(text, tone) {
  Object.assign(notice, { textContent: text, hidden: !text, className: `notice no-print ${tone}` });
}

function arrive(address = location.hash, message = "", tone = "good") {
  place = placeOf(address, view.shift);
  history.replaceState(null, "", place.address);
  for (const language of document.querySelectorAll(".languages a")) language.hash = place.address;
  shift = draft = form = null;
  content.replaceChildren();
  say(message, tone);
  scrollTo(0, 0);
  refresh();
}

async function refresh() {
  const turn = ++fetches;
  if (place.address === addressOf("shift")) place = placeOf(place.address, view.shift); // It follows the present.
  const listing = place.name === "shifts";
  const path = listing ? `shifts?limit=${SHIFTS_LISTED}` : `bank?shift=${place.shift}`;
  const answer = await get(`${api}/${path}`).catch((error) => error);
  if (turn !== fetches) return;
  if (answer instanceof Error) {
    if (!form) fill(content, h("p.heading", answer.message, h("button.button", { onclick: refresh }, t("try_again"))));
  } else if (listing) {
    fill(content, shiftList(answer.shifts));
  } else {
    shift = answer;
    draw();
  }
}

function draw() {
  if (form) return followForm();
  if (place.name === "reverse" || KINDS.includes(place.name)) return openForm();
  const entry = place.name === "entry" && shift.entries[place.entry - 1];
  fill(content, entry ? entryPage(shift, entry) : shiftPage(shift, view.shift));
}

function entered(entry) {
  const blanks = { kind: t(`kind.${entry.kind}`), amount: shown(entry.total, shift.currency), entry: entry.number };
  return t(place.name === "reverse" ? "reverse.entered" : "entered", blanks);
}

function openForm() {
  draft = new Draft(place);
  const earlier = draft.entryIn(shift);
  if (earlier) {
    draft.forget();
    draft = new Draft(place);
    say(`${t("entered_before")} ${entered(earlier)}`, "warn");
  }
  const misfit = misfitOf(place, shift);
  const hasFigures = draft.hasWork && place.name !== "reverse";
  if (misfit && !hasFigures) {
    const message = earlier ? entered(earlier) : t(`refusal.${misfit}`);
    return arrive(addressOf("shift", shift.began && shift.number), message, earlier ? "good" : "warn");
  }
  form = entryForm(place, shift, view, draft, refresh);
  content.replaceChildren(form.element);
}

/** The shift, and not an answer that may be lost, tells that a form has been entered. */
function followForm() {
  const entry = draft.entryIn(shift);
  if (!entry) return form.update(shift, view);
  draft.forget();
  const inFull = addressOf("entry", shift.number, entry.number);
  if (form.differsFrom(entry)) return arrive(inFull, `${entered(entry)} ${t("change_not_entered")}`, "warn");
  if (place.name === "cash" && place.fromDisplay) setTimeout(() => location.replace(display), GLANCE_MS);
  arrive(entry.slip && !entry.reversed ? inFull : addressOf("shift", shift.number), entered(entry));
}

function onView(newest) {
  const bankMoved = newest.shift?.seq !== view.shift?.seq;
  view = newest;
  if (bankMoved) refresh();
  else form?.update(shift, view);
}

addEventListener("hashchange", () => arrive());
follow(`${api}/stream`, { view: onView }, (online) => online && refresh());
arrive();

// A form that makes one entry, or reverses one. It is built once, so that nothing typed is ever redrawn.

import { fill, h, pageData } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { knows, t } from "../lib/words.js";
import { inPlay } from "../table/screen.js";
import { shown } from "./amounts.js";
import { entryRow } from "./entries.js";
import { buyInEditor, chipsInLine, countEditor, reasonEditor } from "./fields.js";
import { sinceLastClosing } from "./opening.js";
import { chooseKeyboards, digitPad, focusNext } from "./pad.js";
import { api, link } from "./places.js";
import { signatures } from "./signers.js";
import { dayAndTime } from "./times.js";

const TIMEOUT_MS = 10_000;
const NEVER_NOTHING = ["fill", "credit", "cash"];

/** Why the form cannot be entered in the shift as it now stands, as a refusal's cause. */
export function misfitOf(place, shift) {
  if (place.name === "reverse") return shift.entries[place.entry - 1]?.reversed === null ? null : "no_such_posting";
  const turnsUpLate = shift.ended && NEVER_NOTHING.includes(place.name) && !place.late;
  return shift.misfits[place.name] ?? (turnsUpLate ? "shift_closed" : null);
}

function editorFor({ name }, { currency }, view, fields) {
  if (name === "reverse") return reasonEditor(fields);
  if (name === "cash") return buyInEditor({ minimum: view.min_bet, currency }, fields);
  const hasSlip = name === "fill" || name === "credit";
  return countEditor({ chips: view.chips, currency, hasSlip, startsAsSum: name === "drop" || name === "tips" }, fields);
}

/** What is allowed, and is most often a mistake. */
function warningFor({ name }, shift, view) {
  const isRunning = view.shift?.open && view.shift.number === shift.number;
  const warn = (text) => isRunning && h("p.notice.warn", text);
  if (name === "close" && inPlay(view)) return warn(t("round_in_play"));
  if (name === "drop" || name === "tips") return warn(t("still_open", { shift: shift.number }));
}

/** `refresh` fetches the shift again. The page leaves the form once the shift holds the draft's entry. */
export function entryForm(place, shift, view, draft, refresh) {
  const reversed = place.name === "reverse" && shift.entries[place.entry - 1];
  const needs = { two: pageData.signedByTwo.includes(reversed.kind ?? place.name), aSupervisor: Boolean(reversed) || place.late };
  const editor = editorFor(place, shift, view, draft.fields);
  const signing = signatures(needs, view.table_state.dealer);
  const [warning, comparison, outcome] = [h("div.stack"), h("div.stack"), h("div.outcome")];
  const element = h("form.entry-form", { novalidate: true, onsubmit: send, oninput: noteInput, onkeydown: skipToNext });
  for (const event of ["focusin", "click"]) element.addEventListener(event, selectAll);
  let [sending, refusal] = [false, ""];

  function read() {
    const typed = editor.read();
    return typed.total === 0 && NEVER_NOTHING.includes(place.name) ? { fault: "" } : typed;
  }

  /** What follows the shift's number and the form's name in its line. */
  const said = (typed) => (reversed ? `${reversed.number} because ${typed.reason}` : chipsInLine(typed, typed.slip));

  function draw() {
    const [typed, misfit] = [read(), misfitOf(place, shift)];
    const ready = !("fault" in typed) && !misfit && !sending;
    const action = !signing.proofs() ? "sign.go" : reversed ? "reverse.confirm" : "enter";
    const problem = misfit ? t(`refusal.${misfit}`) : typed.fault || refusal || (draft.unanswered && !sending && t("unanswered"));
    const total = typed.total === undefined ? "—" : shown(typed.total, shift.currency);
    fill(warning, warningFor(place, shift, view));
    fill(comparison, place.name === "open" && sinceLastClosing(shift, typed));
    fill(
      outcome,
      h("p.problem.bad", { role: "alert", hidden: !problem }, problem || ""),
      h("p.total", { hidden: Boolean(reversed) }, h("span.muted", t("count.total")), h("output", total)),
      h("button.button", { class: reversed ? "danger" : "primary", disabled: !ready }, t(action)),
    );
    chooseKeyboards(element);
  }

  function noteInput({ target }) {
    refusal = "";
    if (editor.element.contains(target)) {
      signing.erase(); // People sign for the figures that they saw.
      draft.save({ fields: Object.fromEntries(new FormData(element)) });
    }
    draw();
  }

  /** Enter moves down a count. It must not send one that is half done. */
  function skipToNext(event) {
    if (event.key !== "Enter" || !/^(count|value) /.test(event.target.name)) return;
    event.preventDefault();
    focusNext(element);
  }

  /** A stack that is counted again is typed over. */
  function selectAll({ target }) {
    if (target.name?.startsWith("count ")) target.select();
  }

  async function send(event) {
    event.preventDefault();
    if (!signing.proofs()) return signing.askForNext();
    const line = `bank ${place.shift} ${place.name} ${said(read())}`;
    const body = { id: draft.id, line, late: place.late, proofs: signing.proofs() };
    const wasUnanswered = draft.unanswered;
    draft.save({ unanswered: true });
    sending = true;
    draw();
    try {
      await post(`${api}/bank`, body, { timeout: TIMEOUT_MS });
      draft.save({ unanswered: false });
    } catch (error) {
      // A proxy's 502 or 504 says no more than silence does.
      if (error.status && (error.status < 500 || error.status === 507)) {
        refusal = error.message;
        draft.save({ unanswered: wasUnanswered });
        // That slip is in already, so its figures must not greet the next one. They stay on the screen.
        if (error.cause === "slip_used") draft.save({ fields: {} });
      }
    }
    await refresh();
    signing.erase();
    sending = false;
    draw();
  }

  function clear() {
    draft.save({ fields: {} }); // Its id stays, in case it was sent.
    dispatchEvent(new Event("hashchange"));
  }

  const title = t(place.late ? `late.${place.name}` : reversed ? "reverse.title" : `kind.${place.name}`, { entry: place.entry });
  const back = link(t("to_shift"), ["shift", shift.began && place.shift], "quiet");
  const clearing = h("button.button.quiet", { type: "button", onclick: clear }, t("clear"));
  element.append(
    h("div.heading", h("h1", title, h("small.muted", t("shift", { shift: place.shift }))), back),
    h(
      "div.stack.fields",
      draft.hasWork && h("p.restored.muted", t("restored", { time: dayAndTime(draft.saved) }), clearing),
      reversed && h("div.entries", entryRow(shift, reversed)),
      knows(`hint.${place.name}`) && h("p.muted", t(`hint.${place.name}`)),
      warning,
      editor.element,
      comparison,
      signing.element,
    ),
    h("div.beside", digitPad(element), outcome),
  );
  draw();

  return {
    element,
    update(newShift, newView) {
      [shift, view] = [newShift, newView];
      draw();
    },
    /** Whether the form says something else than the entry that it made: it was changed after a lost answer. */
    differsFrom(entry) {
      const typed = read();
      return !reversed && !("fault" in typed) && said(typed) !== chipsInLine(entry, entry.own_slip);
    },
  };
}

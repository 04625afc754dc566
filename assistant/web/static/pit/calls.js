// A table's calls for the floor: who has answered, and the buttons that answer.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { send } from "./shared.js";
import { elapsed } from "./times.js";

/** With any answer that has yet to reach the table. A table that runs an earlier release has no calls. */
export const callsOf = ({ calls = [], requests }) =>
  calls.map((call) => {
    const sent = (step) => requests.findLast(({ line, about }) => about === call.since && line === `call ${call.reason} ${step}`);
    const [coming, done] = [sent("coming"), sent("done")];
    return { ...call, coming: coming?.actor ?? call.coming, done: Boolean(done), pending: Boolean(coming || done) };
  });

export const isWaiting = ({ coming, done }) => coming === null && !done;

export function callParts(call, table) {
  const { reason, since, coming, done, pending } = call;
  const button = (step, style, offered) =>
    h("button.button.changes", { class: style, disabled: !offered, onclick: () => send("/api/pit/calls", { table: table.id, reason, since, step }) }, t(`floor_call.${step}`));
  const answer = done ? t("floor_call.over") : coming !== null && t(coming ? "floor_call.is_coming" : "floor_call.someone_is_coming", { name: coming });
  return h(
    "li.alert.call",
    { "data-id": `${reason} ${since}`, class: isWaiting(call) && "waiting" },
    h("div.what", h("b", `${t("floor_call.title")} · ${t(`floor_call.reason.${reason}`)}`), elapsed(since, "seconds")),
    // Both buttons keep their places, so that a second tap on Coming cannot land on Done.
    h("div.row", button("coming", "primary", isWaiting(call)), button("done", null, !done)),
    answer && h("p.detail", answer, pending && h("span.badge.warn", t("log.pending"))),
  );
}

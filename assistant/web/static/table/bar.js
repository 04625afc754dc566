// The top of the screen: the table, its readers' health, and the way to everything that is not play.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "./controls.js";
import { demoControls } from "./demo.js";
import { readerProblem } from "./labels.js";
import { callButton } from "./sheets/calls.js";
import { dealerButton, takeOverButton } from "./sheets/dealers.js";
import { openMenu } from "./sheets/menu.js";

export function bar(view) {
  const { table, round, table_state, readers, disk, journal_lost } = view;
  const badge = (tone, text) => h("span.badge", { class: tone }, text);
  return [
    h("h1", table.name === table.id ? t("table", { table: table.id }) : table.name),
    round && h("span.muted", t("round", { round })),
    h(
      "div.badges",
      table_state.state !== "open" && badge("warn", t(`state.${table_state.state}`)),
      table_state.cut && badge("warn", t("menu.cut")),
      table_state.empty && badge("warn", t("menu.empty")),
      table_state.last_round && badge("warn", t("menu.last")),
      journal_lost && badge("bad", t("journal.lost_briefly")),
      disk === "low" && badge("warn", t("disk.low")),
      Object.entries(readers).map(([name, health]) =>
        h(
          "span.health",
          { class: health.state },
          health.state === "ok" ? t(`reader.${name}`) : readerProblem(name, health),
        ),
      ),
    ),
    table.demo && demoControls(view),
    takeOverButton(view),
    dealerButton(view),
    callButton(view),
    button(t("menu.title"), openMenu, { id: "menu", style: "quiet" }),
  ];
}

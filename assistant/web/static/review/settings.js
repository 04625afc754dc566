// Setting a review up: the areas on a frame, the rules, the table and the start time.

import { fill, h } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { list, t } from "../lib/words.js";
import { drawShapes, Plan } from "../setup/areas.js";
import { button, cameraChoices, choiceName, field, part, select } from "./shared.js";

/** `act` runs a request, and then shows the review's new state or the refusal. */
export function showSettings(address, review, settings, act) {
  const form = part("settings");
  const plan = new Plan(draw, settings.frame, settings.layout?.areas, settings.layout?.spots);
  const ownTable = settings.camera.startsWith("table:") ? settings.camera.slice("table:".length) : review.table;
  const tables = settings.tables.map(({ id, name }) => [id, name && name !== id ? name : t("table", { table: id })]);
  const prepare = () => act(() => post(`${address}/prepare`, { camera: form.camera.value, fps: settings.fps }));

  function takeTablesRules() {
    const own = `table:${form.table.value}`;
    if (settings.rules.includes(own)) form.rules.value = own;
  }

  function draw() {
    const bare = plan.complete ? plan.withoutSpots : [];
    drawShapes(plan);
    fill(part("marks"), plan.handles());
    fill(part("tools"), plan.tools(button));
    fill(
      form,
      field(t("review.camera"), select({ name: "camera", onchange: prepare }, cameraChoices(settings.cameras), settings.camera)),
      h("p.muted", t("areas.help")),
      h("p.warn", { hidden: !bare.length }, t("areas.no_spots", { boxes: list(bare), count: bare.length })),
      field(t("review.line_up"), select({ name: "table", onchange: takeTablesRules }, [["", t("review.no_table")], ...tables], ownTable)),
      field(t("review.rules"), select({ name: "rules" }, settings.rules.map((rules) => [rules, choiceName(rules)]), `table:${ownTable}`)),
      field(t("review.start"), h("input", { type: "datetime-local", name: "start", step: 1, required: true, min: "2000-01-01T00:00", value: review.start })),
      field(t("review.save_camera"), h("input", { name: "camera_name", maxlength: 40, autocomplete: "off" })),
      h("button.button.primary", { disabled: !plan.complete }, t("review.begin")),
    );
  }

  form.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    const { table, rules, start, camera_name } = Object.fromEntries(new FormData(form));
    act(() => post(`${address}/start`, { areas: plan.layout, table: table || null, rules, start, camera_name }));
  };
  part("stage").style.setProperty("--shape", settings.frame[0] / settings.frame[1]);
  part("picture").src = `${address}/frame.jpg`;
  draw();
}

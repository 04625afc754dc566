// What the page's three tabs share: the server's state, one job at a time, and the parts of a step.

import { h, pageData } from "../lib/dom.js";
import { post, request } from "../lib/server.js";
import { t } from "../lib/words.js";

const PATIENCE = { timeout: 11 * 60_000 }; // Beyond the server's own limit on a job.

export const tableApi = `/api/tables/${encodeURIComponent(pageData.table)}`;
export const api = `${tableApi}/setup`;

export const bench = { server: pageData.server, busy: null, problem: null, draw() {} };

/** Runs a job, saying `doing` meanwhile. A refusal stays on the page until the next job. */
export async function work(doing, job) {
  if (bench.busy) return;
  Object.assign(bench, { busy: doing, problem: null }).draw();
  try {
    await job();
  } catch (error) {
    bench.problem = t("setup.refused", { detail: error.message });
  }
  Object.assign(bench, { busy: null }).draw();
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const upload = (path, content) =>
  post(`${api}/${path}`, new Blob([content], { type: "application/octet-stream" }), PATIENCE);

/** Has the server look at `source`: a camera's name, or a file. */
export function look(path, source, query = []) {
  const isFile = source instanceof File;
  if (isFile && source.size > pageData.largest_upload) {
    throw new Error(t("setup.too_big", { name: source.name, limit: pageData.largest_upload >> 20 }));
  }
  const search = new URLSearchParams([isFile ? ["name", source.name] : ["camera", source], ...query]);
  return upload(`${path}?${search}`, isFile ? source : "");
}

/** A change that restarts the table's readers, and is answered with the new state. */
export async function change(method, path, body) {
  bench.server = await request(method, `${api}/${path}`, body, PATIENCE);
}

export const hasCamera = (name) => name in bench.server.cameras;
export const mayWatch = (name) => hasCamera(name) && (name !== "shoe-camera" || bench.server.out_of_play);

export const jpeg = (text) => `data:image/jpeg;base64,${text}`;

export function button(label, onclick, { primary = false, enabled = true, ...attributes } = {}) {
  const disabled = !enabled || Boolean(bench.busy);
  return h("button.button", { class: primary && "primary", onclick, disabled, ...attributes }, label);
}

export function fileButton(label, take, { accept = "image/*,video/*", multiple = false, ...looks } = {}) {
  const input = document.getElementById("file");
  const choose = () => {
    Object.assign(input, { accept, multiple, value: "" });
    input.onchange = () => input.files.length && take(...input.files);
    input.click();
  };
  return button(label, choose, looks);
}

/** The two ways to give a picture. The file is the main one only where there is no camera. */
export const sources = (camera, label, take, next) =>
  h(
    "div.row",
    hasCamera(camera) && button(label, () => take(camera), { primary: next, enabled: mayWatch(camera) }),
    fileButton(t("setup.file"), take, { primary: next && !hasCamera(camera) }),
  );

export const step = (name, done, ...children) =>
  h(
    "li.step.panel",
    { class: done && "done", "data-id": name },
    h("h2", t(`${name}.title`)),
    h("p.muted", t(`${name}.help`)),
    children,
  );

export const said = (tone, text) => h("p", { class: tone, role: "status" }, text);

// The reviews, and the form that begins one.

import { fill, h, pageData } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { t } from "../lib/words.js";
import { API, cameraChoices, field, gigabytes, keepFresh, part, refusalNotice, reviewRow, select } from "./shared.js";
import { upload } from "./upload.js";

const form = part("new");
let files = [];
let sent = null; // Bytes, while they are going.
let refusal = null;

const picked = () => new FormData(form).getAll("picked");
const size = () => files.reduce((sum, file) => sum + file.size, 0);

function choose(chosen) {
  [files, refusal] = [[...chosen], null];
  for (const box of form.querySelectorAll("[name=picked]")) box.checked = false;
  draw();
}

function pick() {
  [files, refusal, form.files.value] = [[], null, ""];
  draw();
}

function draw() {
  const busy = sent !== null;
  const offer = ({ name, size }) =>
    h("label", h("input", { type: "checkbox", name: "picked", value: name, disabled: busy, onchange: pick }), h("span", name), h("span.muted", gigabytes(size)));
  fill(
    form,
    h(
      "label.drop",
      h("input.visually-hidden", { type: "file", name: "files", multiple: true, disabled: busy, onchange: (event) => choose(event.target.files) }),
      h("b", files.length ? `${files.map(({ name }) => name).join(", ")} · ${gigabytes(size())}` : t("review.drop")),
      h("span.muted", t("review.formats", { limit: gigabytes(pageData.most_bytes) })),
    ),
    pageData.exports && h("fieldset.exports", h("legend", t("review.pick")), pageData.exports.length ? pageData.exports.map(offer) : h("p.muted", t("review.no_exports"))),
    h(
      "div.row.ends",
      field(t("review.camera"), select({ name: "camera" }, cameraChoices(pageData.cameras))),
      h("button.button.primary", { disabled: busy || !(files.length || picked().length) }, t("review.go_on")),
      busy && files.length > 0 && h("div.progress", h("progress", { max: size(), value: sent, "aria-label": t("review.state.uploading") }), `${gigabytes(sent)} / ${gigabytes(size())}`),
    ),
    h("div", { role: "alert", hidden: !refusal }, refusal && refusalNotice(refusal)),
  );
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const body = { uploads: files.map(({ name, size }) => ({ name, size })), picked: picked() };
  [sent, refusal] = [0, null];
  draw();
  try {
    const review = await post(API, body);
    if (files.length) await upload(review, files, (bytes) => ((sent = bytes), draw()));
    await post(`${API}/${review.id}/prepare`, { camera: form.camera.value });
    sent = null;
    location.assign(`/pit/reviews/${review.id}`);
  } catch (error) {
    [sent, refusal] = [null, error];
    draw();
  }
};

const list = (reviews) => fill(part("reviews"), reviews.length ? reviews.map((review) => reviewRow(review)) : h("li.none.muted", t("review.none")));

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (sent === null) choose(event.dataTransfer.files);
});
addEventListener("beforeunload", (event) => sent !== null && event.preventDefault());
draw();
list(pageData.reviews);
keepFresh(() => get(API).then(list));

// One round of a review: its clip, its hands and findings, correcting it, and taking it away.

import { fill, h, toast } from "../lib/dom.js";
import { get, request } from "../lib/server.js";
import { knows, list, t } from "../lib/words.js";
import { askForRuling } from "../pit/ruling.js";
import { describe, felt } from "../pit/steps.js";
import { momentOfCard, momentOfFinding } from "./moments.js";
import { labelPlaces, overlay } from "./overlay.js";
import { atStake, button, clipOf, findingDetail, findingName, labelBadge, part, refusalNotice } from "./shared.js";
import { drawTransport, play, video } from "./transport.js";

const RUN_UP = 2.5; // Seconds that are played before a finding.

const form = part("conclusion");

export class Player {
  #listed = null; // The round as the list has it,
  #round = null; // and in full.
  #hasClip = false;
  #showsOverlay = true;
  #drawn = null;

  /** `changed` is called when a correction or a conclusion has been saved. */
  constructor(address, settings, changed) {
    Object.assign(this, { review: address, changed, places: labelPlaces(settings) });
    part("screen").style.setProperty("--shape", settings.frame[0] / settings.frame[1]);
    video.ontimeupdate = video.onseeking = video.onplay = video.onpause = video.ondurationchange = () => this.#drawMoment();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#saveConclusion().then(() => toast(t("review.saved"), "good"), (refusal) => toast(refusal.message));
    };
  }

  get number() {
    return this.#listed?.number;
  }

  get #address() {
    return `${this.review}/rounds/${this.number}`;
  }

  /** Takes news of the round that is open. */
  update(listed, currency) {
    [this.#listed, this.currency] = [listed, currency];
    this.#draw();
  }

  /** Opens a round, at one of its findings if `finding` is given. */
  async open(listed, currency, finding) {
    if (listed.number === this.number && this.#round) return this.#goTo(finding);
    await this.#saveConclusion().catch((refusal) => toast(refusal.message));
    [this.#round, this.#hasClip] = [null, false];
    this.update(listed, currency);
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
    const asked = (this.asked = {});
    const wanted = () => asked === this.asked;
    try {
      fill(part("waiting"), h("p", t("review.cutting")));
      const round = await get(this.#address);
      if (!wanted()) return;
      [this.#round, form.text.value] = [round, round.conclusion];
      this.#draw();
      const clip = await clipOf(this.#address, wanted);
      if (!clip) return;
      [video.src, this.#hasClip] = [clip, true];
      fill(part("waiting"));
      this.#draw();
      this.#goTo(finding);
    } catch (refusal) {
      const again = () => ((this.#round = null), this.open(this.#listed, currency, finding));
      if (wanted()) fill(part("waiting"), refusalNotice(refusal), button(t("review.try_again"), again));
    }
  }

  #goTo(index) {
    const finding = this.#listed.findings[index];
    this.#jump(finding ? (momentOfFinding(this.#round.steps, finding) ?? 0) - RUN_UP : 0, true);
  }

  #jump(second, plays = false) {
    if (!this.#hasClip) return;
    video.currentTime = Math.max(0, second);
    if (plays) play();
    else video.pause();
    part("screen").scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const [listed, round] = [this.#listed, this.#round];
    const toggle = () => ((this.#showsOverlay = !this.#showsOverlay), this.#draw());
    fill(
      part("round-heading"),
      h(
        "h2.row",
        t("round", { round: listed.number }),
        h("span.muted", listed.time),
        round && round.status !== "settled" && h("span.badge.muted", t(`status.${round.status}`)),
        labelBadge(listed),
        listed.corrected && h("span.badge.ruled", t("review.corrected")),
      ),
      h(
        "div.row",
        listed.record && h("a.button.quiet", { href: `/pit/rounds/${listed.record}` }, t("review.open_record")),
        button(t("review.overlay"), toggle, { "aria-pressed": String(this.#showsOverlay) }),
        button(t("review.correct"), () => this.#correct(), { disabled: !round || round.status === "void" }),
      ),
    );
    fill(part("findings"), this.#caution(), this.#unjudged(), listed.findings.map((finding, index) => this.#finding(finding, index)));
    fill(part("felt"), round && felt(round.felt, this.currency, null, (...card) => this.#jump(momentOfCard(round.steps, ...card))));
    part("felt").classList.toggle("unsure", listed.label !== "certain");
    const take = (label, path) => button(t(label), () => this.#take(path), { disabled: !this.#hasClip });
    fill(
      part("takeaways"),
      h("button.button", { disabled: !round }, t("save")),
      take("review.evidence", `${this.#address}/evidence.zip`),
      take("review.sheet.open", `${this.#address.replace("/api", "")}/sheet`),
      take("review.save_as_test", `${this.#address}/test.zip`),
    );
    this.#drawn = null;
    this.#drawMoment();
  }

  #caution() {
    const { label } = this.#listed;
    const doubt = ({ kind, boxes }) =>
      knows(`ruling.doubt.${kind}`) && h("small", `${t("doubted_boxes", { count: boxes.length, boxes: list(boxes) })} · ${t(`ruling.doubt.${kind}`)}`);
    return label !== "certain" && h("p.notice.warn", t(`review.blames_nobody.${label}`), label === "doubtful" && this.#round?.doubts.map(doubt));
  }

  #unjudged() {
    const boxes = this.#round?.unjudged ?? [];
    return boxes.length > 0 && h("p.notice.warn", t("review.unjudged", { count: boxes.length, boxes: list(boxes) }));
  }

  #finding(finding, index) {
    return h(
      "div.alert.finding",
      { class: !finding.proven && "closed", onclick: (event) => event.target.closest("a") || this.#goTo(index) },
      h("div.what", h("button.plain", { type: "button" }, h("b", `▶ ${findingName(finding)}`)), atStake(finding, this.currency)),
      findingDetail(finding),
    );
  }

  #drawMoment() {
    const round = this.#round;
    const steps = round?.steps ?? [];
    const at = steps.findLastIndex(({ second }) => second !== null && second <= video.currentTime + 0.01);
    drawTransport(this.#hasClip ? round?.clock : undefined);
    if (this.#drawn === at) return;
    this.#drawn = at;
    // From the last card on, the hands are shown as corrected.
    const state = at >= steps.findLastIndex(({ card, second }) => card && second !== null) ? round?.felt : steps[at]?.felt;
    const isSwept = steps.slice(0, at + 1).some(({ line }) => line === "sweep");
    fill(part("overlay"), this.#showsOverlay && this.#hasClip && !isSwept && overlay(state, this.places, this.currency, this.#listed.label !== "certain"));
    const line = (step, index) =>
      h(
        "li",
        { "data-kind": step.kind },
        h(
          "button",
          { onclick: () => step.second === null || this.#jump(step.second), "aria-current": index === at && "step" },
          h("time", step.time),
          h("span.said", describe(step, this.currency)),
          h("span.by", step.actor),
        ),
      );
    fill(part("steps"), steps.map(line));
  }

  #correct() {
    const { number } = this;
    video.pause();
    const saved = async () => {
      const round = await get(this.#address);
      if (round.number === this.number) this.#round = round;
      this.changed();
    };
    askForRuling({ number, address: this.#address, title: t("review.correcting", { round: number }), reason: t("reason.misread") }, saved);
  }

  async #saveConclusion() {
    const [round, text] = [this.#round, form.text.value.trim()];
    if (!round || text === round.conclusion) return;
    await request("PUT", `${this.review}/rounds/${round.number}/conclusion`, { text });
    round.conclusion = text;
    this.changed();
  }

  /** What is typed goes into the pack, saved or not. */
  async #take(href) {
    try {
      await this.#saveConclusion();
      h("a", { href, download: href.endsWith(".zip") }).click();
    } catch (refusal) {
      toast(refusal.message);
    }
  }
}

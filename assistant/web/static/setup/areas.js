// The areas over the picture, and changing them with a finger, a mouse or the arrow keys.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

export const DEALER = 0;
export const MOST_BOXES = 7;

const NUMBERS = [...Array(MOST_BOXES + 1).keys()];
const JOINED_PIXELS = 2.5;
const ARROW_SHARE = 0.004; // Of the picture's width.
const SPOT_SHARE = 0.026;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const shapes = document.getElementById("shapes");

export const nameOf = (number) => (number === DEALER ? t("dealer") : t("box", { box: number }));
export const placed = ([x, y], [width, height]) => ({ "--x": x / width, "--y": y / height });
export const middle = (corners) => [0, 1].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length);

const asPoints = ([x, y, radius]) => [[x, y], [x + radius, y]];
const radius = ([centre, rim]) => Math.round(Math.hypot(rim[0] - centre[0], rim[1] - centre[1]));

export function drawShapes(plan) {
  shapes.replaceChildren(...(plan?.shapes() ?? []));
}

/** Polygons and betting spots by number, in pixels of `frame`. A spot is its middle and a point on its rim. */
export class Plan {
  /** `redraw` is called at each change. */
  constructor(redraw, frame, areas = {}, spots = {}) {
    this.redraw = redraw;
    this.frame = frame;
    this.areas = new Map(Object.entries(areas).map(([number, corners]) => [Number(number), corners]));
    this.spots = new Map(Object.entries(spots).map(([number, spot]) => [Number(number), asPoints(spot)]));
    this.chosen = null;
    this.saved = false;
  }

  get complete() {
    return this.areas.has(DEALER) && this.areas.size > 1;
  }

  get layout() {
    const boxes = [...this.areas].filter(([number]) => number !== DEALER);
    const spots = [...this.spots].map(([number, spot]) => [number, [...spot[0], radius(spot)]]);
    return { frame: this.frame, dealer: this.areas.get(DEALER), boxes: Object.fromEntries(boxes), spots: Object.fromEntries(spots) };
  }

  get withoutSpots() {
    return [...this.areas.keys()].filter((number) => number !== DEALER && !this.spots.has(number)).sort();
  }

  shapes() {
    return [...this.#polygons(), ...this.#rings()];
  }

  #rings() {
    const [width, height] = this.frame;
    return [...this.spots].map(([number, spot]) => {
      const ring = document.createElementNS(shapes.namespaceURI, "ellipse");
      const sizes = { cx: spot[0][0] / width, cy: spot[0][1] / height, rx: radius(spot) / width, ry: radius(spot) / height };
      Object.entries(sizes).forEach(([name, size]) => ring.setAttribute(name, size));
      ring.onpointerdown = (event) => this.#drag(event, number, spot);
      return ring;
    });
  }

  #polygons() {
    return [...this.areas].map(([number, corners]) => {
      const polygon = document.createElementNS(shapes.namespaceURI, "polygon");
      polygon.setAttribute("points", corners.map(([x, y]) => [x / this.frame[0], y / this.frame[1]]).join(" "));
      polygon.classList.toggle("dealer", number === DEALER);
      polygon.classList.toggle("chosen", number === this.chosen);
      polygon.onpointerdown = (event) => this.#drag(event, number, corners);
      return polygon;
    });
  }

  /** A tag moves its whole area. A corner takes its neighbour's along, so that boxes stay edge to edge. */
  handles() {
    const everyCorner = [...this.areas.values()].flat();
    const tags = [...this.areas].map(([number, corners]) =>
      h(
        "button.tag",
        {
          ...this.#grip(number, middle(corners), () => corners),
          class: number === DEALER && "dealer",
          "aria-label": nameOf(number),
          "aria-pressed": String(number === this.chosen),
        },
        number === DEALER ? t("dealer") : number,
      ),
    );
    const corners = (this.areas.get(this.chosen) ?? []).map((corner, index) => {
      const joined = () => everyCorner.filter(([x, y]) => Math.hypot(x - corner[0], y - corner[1]) < JOINED_PIXELS);
      const label = t("areas.corner", { corner: index + 1, area: nameOf(this.chosen) });
      return h("button.corner", { ...this.#grip(this.chosen, corner, joined), "aria-label": label });
    });
    const spot = this.spots.get(this.chosen);
    return [tags, spot && this.#spotGrips(spot), corners];
  }

  #spotGrips(spot) {
    const [centre, rim] = spot;
    const grip = (name, at, points) => ({ ...this.#grip(this.chosen, at, () => points), "aria-label": t(name, { area: nameOf(this.chosen) }) });
    return [
      h("button.corner.spot.rim", { ...grip("areas.spot_rim", rim, [rim]), "--middle": centre[0] / this.frame[0] }, "↔"),
      h("button.corner.spot", grip("areas.spot", centre, spot)),
    ];
  }

  /** `button(label, press)` is that of the page that shows them. */
  tools(button) {
    const free = NUMBERS.find((number) => !this.areas.has(number));
    const options = NUMBERS.map((value) => h("option", { value, selected: value === this.chosen }, nameOf(value)));
    const onchange = (event) => this.#renumber(Number(event.currentTarget.value));
    return [
      free !== undefined && button(t(free === DEALER ? "areas.add_dealer" : "areas.add"), () => this.#add(free)),
      this.chosen !== null && [
        h("select", { onchange, "aria-label": t("areas.number"), "data-id": this.chosen }, options),
        this.chosen !== DEALER && button(t(this.spots.has(this.chosen) ? "areas.remove_spot" : "areas.add_spot"), () => this.#toggleSpot()),
        button(t("areas.remove"), () => this.#remove()),
      ],
    ];
  }

  #grip(number, at, points) {
    return {
      ...placed(at, this.frame),
      onpointerdown: (event) => this.#drag(event, number, points()),
      onclick: () => this.#choose(number),
      onkeydown: (event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const moved = points();
        this.#shift(moved, structuredClone(moved), ARROWS[event.key].map((way) => way * ARROW_SHARE * this.frame[0]));
      },
    };
  }

  #drag(down, number, points) {
    const from = structuredClone(points);
    const zoom = this.frame[0] / shapes.getBoundingClientRect().width;
    const drag = new AbortController();
    const on = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), { signal: drag.signal });
    // The shape under the finger is drawn anew as it moves, so the pointer is held by what stays.
    shapes.setPointerCapture(down.pointerId);
    on("pointermove", (move) => this.#shift(points, from, [(move.x - down.x) * zoom, (move.y - down.y) * zoom]));
    on("pointerup", () => drag.abort());
    on("pointercancel", () => drag.abort());
    this.#choose(number);
  }

  /** Moves the points together, as far as the picture's edge allows. */
  #shift(points, from, by) {
    for (const axis of [0, 1]) {
      const places = from.map((at) => at[axis]);
      const least = Math.min(0, -Math.min(...places));
      const most = Math.max(0, this.frame[axis] - Math.max(...places));
      const step = Math.min(Math.max(by[axis], least), most);
      points.forEach((point, index) => (point[axis] = Math.round(places[index] + step)));
    }
    this.#changed(this.chosen);
  }

  #add(number) {
    const [width, height] = this.frame;
    const [x, y, across, down] = number === DEALER ? [0.5, 0.2, 0.2, 0.08] : [1 - number / 8, 0.65, 0.055, 0.16];
    const signs = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
    this.areas.set(number, signs.map(([right, low]) => [(x + right * across) * width, (y + low * down) * height]));
    this.#changed(number);
  }

  /** A new one starts on the edge of the box that is furthest from the dealer. */
  #toggleSpot() {
    if (!this.spots.delete(this.chosen)) {
      const [x, y] = middle(this.areas.get(DEALER) ?? [[0, 0]]);
      const far = (at) => Math.hypot(at[0] - x, at[1] - y);
      const edge = this.areas.get(this.chosen).toSorted((one, other) => far(other) - far(one)).slice(0, 2);
      this.spots.set(this.chosen, asPoints([...middle(edge).map(Math.round), Math.round(SPOT_SHARE * this.frame[0])]));
    }
    this.#changed(this.chosen);
  }

  #remove() {
    this.spots.delete(this.chosen);
    this.areas.delete(this.chosen);
    this.#changed(null);
  }

  /** An area that has the number already takes the chosen one's in exchange. */
  #renumber(number) {
    const exchanged = (old) => (old === this.chosen ? number : old === number ? this.chosen : old);
    const renumbered = (shapes) => new Map([...shapes].map(([old, points]) => [exchanged(old), points]));
    [this.areas, this.spots] = [this.areas, this.spots].map(renumbered);
    this.spots.delete(DEALER);
    this.#changed(number);
  }

  #changed(chosen) {
    // A rim's point stays to the right of its middle, where its grip is shown.
    for (const spot of this.spots.values()) Object.assign(spot[1], [spot[0][0] + radius(spot), spot[0][1]]);
    this.saved = false;
    this.#choose(chosen);
  }

  #choose(number) {
    this.chosen = number;
    this.redraw();
  }
}

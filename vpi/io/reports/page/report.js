// @ts-check
"use strict";

// Turns each figure of the report into a viewer, which plays frames, zooms, and reads out pixels.

/** A tick is 10^precision seconds. */
const precision = Number(document.querySelector("header")?.dataset.precision);
/** The ticks in a clock that gamevpi drives, or 0. */
const clock = Number(document.querySelector("header")?.dataset.clock);
/** The ticks in a unit of time if the design has no timescale, or else 0. */
const unit = Number(document.querySelector("header")?.dataset.unit);
const FRAME_MILLISECONDS = 100;
const OUTLINE_MARGIN = 4;
/** A fitted picture leaves this much of the window's height to the text above it, but gets at least this share of it. */
const ROOM_ABOVE = 300;
const LEAST_FITTING_SHARE = 0.6;
/** A fitted picture is at most this many times its own size. */
const FITTING_SCALE = 8;
/** A press that moves no further than this picks a pixel. */
const TAP_DISTANCE = 4;
const HINT = matchMedia("(pointer: coarse)").matches ? "Tap a pixel to read it." : "Point at a pixel, or click to keep it. + and - zoom.";

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string | undefined} words
 * @returns {number[]}
 */
function numbersIn(words) {
  return words ? words.split(" ").map(Number) : [];
}

/**
 * @param {HTMLImageElement} image
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function timeOf(image, x, y) {
  const [width, height] = numbersIn(image.dataset.drawn);
  if (x >= width || y >= height) return "not drawn by the design";
  const index = y * image.naturalWidth + x;
  const pairs = numbersIn(image.dataset.times);
  if (!pairs.length) return "time not kept";
  let ticks = 0;
  for (let i = 0, left = index + 1; left > 0; left -= pairs[i], i += 2) {
    ticks += Math.min(pairs[i], left) * pairs[i + 1];
  }
  if (unit && clock) return `drawn at clock ${Math.floor(ticks / clock)}`;
  if (unit) return `drawn at ${ticks / unit} time units`;
  const digits = -9 - precision;
  return `drawn at ${digits > 0 ? ticks / 10 ** digits : ticks * 10 ** -digits} ns`;
}

/**
 * Whether a pixel has no colour of its own. The image lists runs of pixels, which are in turn
 * defined and undefined; or "all", if every pixel of a marker's colour is to be taken for one.
 * @param {HTMLImageElement} image
 * @param {number} index
 * @returns {boolean}
 */
function isUndefined(image, index) {
  if (image.dataset.undefined === "all") return true;
  const runs = numbersIn(image.dataset.undefined);
  let end = 0;
  for (let i = 0; i < runs.length; i++) {
    end += runs[i];
    if (index < end) return i % 2 === 1;
  }
  return false;
}

/**
 * @param {HTMLImageElement} image
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function colorOf(image, x, y) {
  const context = document.createElement("canvas").getContext("2d");
  if (!context || x >= image.naturalWidth || y >= image.naturalHeight) return "outside";
  context.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  const rgb = context.getImageData(0, 0, 1, 1).data.slice(0, 3);
  const hex = Array.from(rgb, (value) => value.toString(16).padStart(2, "0")).join("");
  const marker = { ff00ff: "X", "00ffff": "never written" }[hex];
  return marker && isUndefined(image, y * image.naturalWidth + x) ? marker : `24'h${hex}`;
}

/** @typedef {{x: number, y: number}} Point */

/** A figure's pictures under its controls: frames to play, or the views of a mismatch. */
class Viewer {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.images = Array.from(figure.querySelectorAll("img"));
    this.sizes = this.images.map((image) => numbersIn(image.dataset.size));
    this.size = [0, 1].map((side) => Math.max(...this.sizes.map((size) => size[side])));
    this.isMismatch = figure.classList.contains("mismatch");
    figure.classList.toggle("single", this.images.length === 1);
    figure.append(find(document, "#viewer", HTMLTemplateElement).content.cloneNode(true));
    this.scroller = find(figure, ".scroller", HTMLElement);
    this.stage = find(figure, ".stage", HTMLElement);
    this.divider = find(figure, ".divider", HTMLElement);
    this.slider = find(figure, ".slider", HTMLInputElement);
    this.zoom = find(figure, ".zoom", HTMLSelectElement);
    this.view = find(figure, ".view", HTMLSelectElement);
    this.playButton = find(figure, ".play", HTMLButtonElement);
    /** @type {Point | null} in the window, while a mouse is over the picture */
    this.mouse = null;
    /** @type {Point | null} in the window, where a press began */
    this.pressed = null;
    /** @type {Point | null} the pixel that was last tapped or clicked */
    this.picked = null;
    this.timer = 0;
    this.scale = 1;

    this.stage.prepend(...this.images);
    if (this.images.length < 3) this.view.remove(0); // pictures of two sizes have no difference
    this.view.value = this.images.length < 3 ? "wipe" : "difference";
    this.slider.max = String(this.isMismatch ? this.size[0] : this.images.length - 1);
    if (this.isMismatch) this.slider.value = String(this.size[0] >> 1);
    else this.slider.value = figure.classList.contains("failure") ? this.slider.max : "0";
    this.listen();
  }

  listen() {
    this.slider.addEventListener("input", () => this.step(0));
    this.slider.addEventListener("pointerdown", () => this.step(0));
    for (const menu of [this.zoom, this.view]) menu.addEventListener("input", () => this.rescale());
    this.playButton.addEventListener("click", () => this.togglePlay());
    find(this.figure, ".back", HTMLElement).addEventListener("click", () => this.step(-1));
    find(this.figure, ".forward", HTMLElement).addEventListener("click", () => this.step(1));
    this.stage.addEventListener("pointerdown", (event) => this.point(event));
    this.stage.addEventListener("pointermove", (event) => this.point(event));
    this.stage.addEventListener("pointerup", (event) => this.release(event));
    this.stage.addEventListener("pointerleave", () => this.follow(null));
    this.scroller.addEventListener("scroll", () => this.keepDividerInView());
    this.figure.addEventListener("keydown", (event) => this.press(event));
    addEventListener("resize", () => this.rescale());
    // A browser may put back the controls' old values when its user comes back to the page.
    addEventListener("pageshow", () => setTimeout(() => this.rescale()));
  }

  get shown() {
    return this.images[this.isMismatch ? 0 : Number(this.slider.value)];
  }

  get fittingScale() {
    const [width, height] = this.size;
    const room = Math.max(innerHeight - ROOM_ABOVE, LEAST_FITTING_SHARE * innerHeight);
    const scale = Math.min(this.figure.clientWidth / width, room / height, FITTING_SCALE);
    return scale >= 1 ? Math.floor(scale) : scale;
  }

  /**
   * A browser gives places in fractions of the screen's pixels, but paints and points at whole ones.
   * @param {Point} point in the window
   * @returns {Point}
   */
  inPicture(point) {
    const corner = this.stage.getBoundingClientRect();
    const [x, y, left, top] = [point.x, point.y, corner.left, corner.top].map((it) => Math.round(it * devicePixelRatio) / devicePixelRatio);
    return { x: (x - left) / this.scale, y: (y - top) / this.scale };
  }

  /** @returns {Point} in the window */
  get middle() {
    const frame = this.scroller.getBoundingClientRect();
    return { x: frame.left + this.scroller.clientWidth / 2, y: frame.top + this.scroller.clientHeight / 2 };
  }

  /** @returns {Point | null} in the picture: the middle of the picked pixel, or else of the outline */
  get focus() {
    const [left, top, width, height] = numbersIn(this.figure.dataset.box);
    if (this.picked) return { x: this.picked.x + 0.5, y: this.picked.y + 0.5 };
    return width ? { x: left + width / 2, y: top + height / 2 } : null;
  }

  /**
   * Notes where the mouse is, and gives the keyboard's focus to the picture under it.
   * @param {Point | null} mouse
   */
  follow(mouse) {
    this.mouse = mouse;
    if (mouse) this.scroller.focus({ preventScroll: true });
    this.describePixel();
  }

  /**
   * A drag moves the divider if it began there, and otherwise the picture. A finger pans by itself.
   * @param {PointerEvent} event
   */
  point(event) {
    const here = { x: event.clientX, y: event.clientY };
    if (event.type === "pointerdown" && event.target instanceof Element) {
      event.target.setPointerCapture(event.pointerId);
      this.pressed = here;
    } else if (event.buttons === 1 && event.target === this.divider) {
      this.slider.value = String(Math.round(this.inPicture(here).x));
    } else if (event.buttons === 1 && this.mouse) {
      this.scroller.scrollBy(this.mouse.x - here.x, this.mouse.y - here.y);
    }
    this.update();
    this.follow(event.pointerType === "mouse" ? here : null);
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.pressed || Math.hypot(event.clientX - this.pressed.x, event.clientY - this.pressed.y) > TAP_DISTANCE) return;
    const place = this.inPicture(this.pressed);
    this.picked = { x: Math.floor(place.x), y: Math.floor(place.y) };
    this.update();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isZoom = ["+", "=", "-"].includes(event.key);
    if (event.ctrlKey || event.metaKey || (event.target !== this.scroller && !isZoom)) return;
    if (isZoom) {
      const scales = Array.from(this.zoom.options, (option) => Number(option.value)).filter((scale) => scale > this.fittingScale);
      const next = event.key === "-" ? scales.filter((scale) => scale < this.scale).pop() ?? 0 : scales.find((scale) => scale > this.scale);
      this.zoom.value = String(next ?? this.zoom.value);
      this.rescale();
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      this.step(event.key === "ArrowLeft" ? -1 : 1);
    } else if (event.key === " " && !this.isMismatch) {
      this.togglePlay();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} frames */
  step(frames) {
    if (this.timer) this.togglePlay();
    this.slider.value = String(Number(this.slider.value) + frames);
    this.update();
    if (this.isMismatch && !this.isInView(Number(this.slider.value))) {
      this.scroller.scrollLeft = Number(this.slider.value) * this.scale - this.scroller.clientWidth / 2;
    }
  }

  togglePlay() {
    clearInterval(this.timer);
    this.timer = this.timer ? 0 : setInterval(() => {
      this.slider.value = String((Number(this.slider.value) + 1) % this.images.length);
      this.update();
    }, FRAME_MILLISECONDS);
    this.playButton.textContent = this.timer ? "Pause" : "Play";
  }

  /** The pixel under the mouse stays where it is. With no mouse there, the focus comes to the middle, or else the middle stays. */
  rescale() {
    const scale = Number(this.zoom.value) || this.fittingScale;
    const anchor = (this.mouse ? null : this.focus) ?? this.inPicture(this.mouse ?? this.middle);
    const hasChanged = scale !== this.scale;
    this.scale = scale;
    this.update();
    if (hasChanged) {
      const now = this.inPicture(this.mouse ?? this.middle);
      this.scroller.scrollBy((anchor.x - now.x) * scale, (anchor.y - now.y) * scale);
    }
    this.keepDividerInView();
    this.describePixel();
  }

  /**
   * @param {number} x in the picture
   * @returns {boolean}
   */
  isInView(x) {
    return Math.abs(x * this.scale - this.scroller.scrollLeft - this.scroller.clientWidth / 2) <= this.scroller.clientWidth / 2 + 1;
  }

  /** If the divider were out of view, one picture would lie under both labels. */
  keepDividerInView() {
    if (!this.isMismatch || this.isInView(Number(this.slider.value))) return;
    const place = this.focus && this.isInView(this.focus.x) ? this.focus : this.inPicture(this.middle);
    this.slider.value = String(Math.round(place.x));
    this.update();
  }

  update() {
    const view = this.isMismatch ? this.view.value : "";
    const visible = { difference: [0, 2], expected: [1], actual: [0], wipe: [0, 1] }[view] ?? [Number(this.slider.value)];
    this.figure.dataset.view = view;
    this.images.forEach((image, i) => {
      [image.style.width, image.style.height] = this.sizes[i].map((side) => `${side * this.scale}px`);
      image.hidden = !visible.includes(i);
    });
    const [width, height] = this.size.map((side) => side * Math.min(this.scale, this.fittingScale));
    Object.assign(this.scroller.style, { width: `${width}px`, height: `${height}px` });
    this.figure.classList.toggle("zoomed", this.scale > this.fittingScale);
    find(this.figure, ".sides", HTMLElement).style.width = `${width}px`;
    if (this.isMismatch) {
      const edge = Number(this.slider.value) * this.scale;
      this.images[1].style.clipPath = view === "wipe" ? `inset(0 calc(100% - ${edge}px) 0 0)` : "";
      this.divider.style.left = `${edge}px`;
    }
    find(this.figure, ".position", HTMLElement).textContent = `frame ${this.shown.dataset.number}`;
    const isLast = this.isMismatch || this.shown === this.images[this.images.length - 1];
    this.surround(".outline", isLast ? numbersIn(this.figure.dataset.box) : []);
    this.surround(".marker", this.picked ? [this.picked.x, this.picked.y, 1, 1] : []);
    this.describePixel();
  }

  /**
   * @param {string} selector
   * @param {number[]} box in the picture: its left, top, width and height; or none, to hide the element
   */
  surround(selector, box) {
    const [left, top, width, height] = box.map((n) => n * this.scale);
    const element = find(this.figure, selector, HTMLElement);
    element.hidden = !width;
    Object.assign(element.style, {
      left: `${left - OUTLINE_MARGIN}px`,
      top: `${top - OUTLINE_MARGIN}px`,
      width: `${width + 2 * OUTLINE_MARGIN}px`,
      height: `${height + 2 * OUTLINE_MARGIN}px`,
    });
  }

  describePixel() {
    const place = this.mouse ? this.inPicture(this.mouse) : this.picked ?? { x: -1, y: -1 };
    const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
    const image = this.shown;
    const colors = () => (this.isMismatch ? `expected ${colorOf(this.images[1], x, y)}, actual ${colorOf(image, x, y)}` : colorOf(image, x, y));
    find(this.figure, ".readout", HTMLOutputElement).value =
      x < 0 || y < 0 || x >= this.size[0] || y >= this.size[1] ? HINT : `(${x},${y}) ${colors()}, ${timeOf(image, x, y)}`;
  }
}

// All viewers are made before any is fitted, since a picture without one makes the page wider.
const viewers = Array.from(document.querySelectorAll("figure"), (figure) => new Viewer(figure));
viewers.forEach((viewer) => viewer.rescale());

// A scroll moves the pictures under a mouse that sends no event.
/** @type {Point | null} */
let lastMouse = null;
addEventListener("pointermove", (event) => {
  lastMouse = event.pointerType === "mouse" ? { x: event.clientX, y: event.clientY } : null;
});
document.documentElement.addEventListener("pointerleave", () => {
  lastMouse = null;
});
addEventListener("scroll", () => {
  const under = lastMouse && document.elementFromPoint(lastMouse.x, lastMouse.y);
  for (const viewer of viewers) {
    if (viewer.mouse || viewer.stage.contains(under)) viewer.follow(viewer.stage.contains(under) ? lastMouse : null);
  }
}, { capture: true });

// @ts-check
"use strict";

/** A tick is 10^precision seconds. */
const precision = Number(document.querySelector("header")?.dataset.precision);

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
 * @param {HTMLImageElement} image
 * @param {number} index of a pixel, row by row
 * @returns {string}
 */
function timeOf(image, index) {
  if (!image.dataset.times) return "time not kept";
  const pairs = image.dataset.times.split(" ").map(Number);
  let ticks = 0;
  for (let i = 0, left = index + 1; left > 0; left -= pairs[i], i += 2) {
    ticks += Math.min(pairs[i], left) * pairs[i + 1];
  }
  if (precision >= 0) return `drawn at time ${ticks}`;
  const digits = -9 - precision;
  return `drawn at ${digits > 0 ? ticks / 10 ** digits : ticks * 10 ** -digits} ns`;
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
  return "24'h" + Array.from(rgb, (value) => value.toString(16).padStart(2, "0")).join("");
}

/**
 * Gives a figure its controls: a scrubber over frames, or a wipe from expected to actual.
 * @param {HTMLElement} figure
 */
function addViewer(figure) {
  const images = Array.from(figure.querySelectorAll("img"));
  const isMismatch = figure.classList.contains("mismatch");
  figure.append(find(document, "#viewer", HTMLTemplateElement).content.cloneNode(true));
  const stage = find(figure, ".stage", HTMLElement);
  const slider = find(figure, ".slider", HTMLInputElement);
  const zoom = find(figure, ".zoom", HTMLSelectElement);
  const readout = find(figure, ".readout", HTMLOutputElement);
  const sizes = images.map((image) => ({ width: image.width, height: image.height }));
  const shown = () => images[isMismatch ? 0 : Number(slider.value)];

  stage.append(...images);
  slider.max = String(isMismatch ? 100 : images.length - 1);
  slider.value = isMismatch ? "50" : "0";
  zoom.value = sizes[0].width <= 64 ? "8" : sizes[0].width <= 320 ? "2" : "1";

  function update() {
    images.forEach((image, i) => {
      image.width = sizes[i].width * Number(zoom.value);
      image.height = sizes[i].height * Number(zoom.value);
      image.hidden = !isMismatch && image !== shown();
    });
    if (isMismatch) images[1].style.clipPath = `inset(0 ${100 - Number(slider.value)}% 0 0)`;
    find(figure, ".before", HTMLElement).textContent = isMismatch ? "expected" : "frame";
    find(figure, ".after", HTMLElement).textContent =
      isMismatch ? "actual" : String(shown().dataset.number);
  }

  /** @param {PointerEvent} event */
  function describePixel(event) {
    const corner = stage.getBoundingClientRect();
    const x = Math.floor((event.clientX - corner.left) / Number(zoom.value));
    const y = Math.floor((event.clientY - corner.top) / Number(zoom.value));
    const image = shown();
    if (x < 0 || y < 0 || x >= image.naturalWidth || y >= image.naturalHeight) return;
    const colors = isMismatch
      ? `expected ${colorOf(images[1], x, y)}, actual ${colorOf(image, x, y)}`
      : colorOf(image, x, y);
    readout.value = `(${x},${y}) ${colors}, ${timeOf(image, y * image.naturalWidth + x)}`;
  }

  slider.addEventListener("input", update);
  zoom.addEventListener("input", update);
  stage.addEventListener("pointermove", describePixel);
  update();
}

document.querySelectorAll("figure").forEach(addViewer);

/** Small strokes of drawing on a canvas. */

import { INK, PAPER } from "./colours.js";

const FACE = getComputedStyle(document.body).fontFamily;

export function trace(path, points) {
  points.forEach(([x, y], n) => {
    if (n) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
  return path;
}

export const polyline = (points) => trace(new Path2D(), points);

export function polygon(points) {
  const path = polyline(points);
  path.closePath();
  return path;
}

export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function box(x, y, width, height, radius = 0) {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}

export function paint(pen, path, { fill, stroke, width = 1, dash = [], cap = "round" }) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineJoin: "round", lineCap: cap });
    pen.setLineDash(dash);
    pen.stroke(path);
  }
}

export function setFont(pen, size, weight = 600) {
  Object.assign(pen, { font: `${weight} ${size}px ${FACE}`, textAlign: "center", textBaseline: "middle" });
}

/** In the font last set. `halo` is the width of a pale outline. */
export function write(pen, text, [x, y], colour = INK, halo = 0) {
  if (halo) {
    Object.assign(pen, { strokeStyle: PAPER, lineWidth: halo, lineJoin: "round" });
    pen.setLineDash([]);
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** A canvas of its own, and a pen that measures it in CSS pixels. */
export function sheet(width, height = width, density = window.devicePixelRatio) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * density));
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  return { canvas, pen };
}

/** Copies such a canvas, with its middle on a point and its pixels on the screen's. */
export function stamp(pen, image, [x, y]) {
  const density = window.devicePixelRatio;
  const [left, top] = [Math.round(x * density - image.width / 2), Math.round(y * density - image.height / 2)];
  pen.drawImage(image, left / density, top / density, image.width / density, image.height / density);
}

/** Small signs on the map: cities, fights, losses, and the rings that call attention to a unit. */

import { palette, setting, symbols } from "../model/data.js";
import { remembering } from "../model/memo.js";
import { ALARM, css, GOLD, INK, PAPER, sideColour } from "./colours.js";
import { circle, paint, polygon, sheet, stamp, trace } from "./pen.js";

const cityFace = remembering(100, (radius, side, isSource, isPort, density) => {
  const { canvas, pen } = sheet(2.4 * radius + 2, 2.4 * radius + 2, density);
  const at = [canvas.width, canvas.height].map((pixels) => pixels / density / 2);
  const rim = isPort ? css(palette.HARBOUR) : PAPER;
  paint(pen, circle(at, radius), { fill: rim, stroke: INK, width: Math.max(0.6, radius / 10) });
  paint(pen, circle(at, radius * 0.7), { fill: css(sideColour(side)) });
  if (isSource && radius > 4) paint(pen, circle(at, radius * 0.4), { fill: GOLD, stroke: INK, width: 0.6 });
  return canvas;
});

/** A source of supply has a yellow heart, and a port a blue rim. */
export function drawCity(pen, at, radius, side, { supply, port }) {
  stamp(pen, cityFace(radius, side, setting.supply && supply > 0, port, window.devicePixelRatio), at);
}

/** Yellow as far as it is repaired, and grey with a broken rim while unlinked. A centre's rim is bold. */
export function drawSource(pen, at, radius, { centre, unlinked, damage } = {}) {
  const [repaired, top] = [new Path2D(), -Math.PI / 2];
  repaired.moveTo(...at);
  repaired.arc(...at, radius, top, top + 2 * Math.PI * (1 - (damage ?? 0) / 100));
  if (damage) paint(pen, circle(at, radius), { fill: css(palette.PAPER, 0.9) });
  paint(pen, repaired, { fill: css(unlinked ? palette.UNLINKED : palette.SUPPLY, 0.9) });
  const width = centre || unlinked ? Math.min(3, radius / 3.5) : Math.min(1, radius / 4);
  const dash = unlinked ? [radius * 0.4, radius * 0.385] : [];
  paint(pen, circle(at, radius), { stroke: INK, width, dash, cap: "butt" });
}

export function drawFight(pen, [x, y], radius) {
  const star = polygon(symbols.BURST.map(([across, down]) => [x + across * radius, y + down * radius]));
  paint(pen, star, { fill: GOLD, stroke: INK, width: Math.min(1, radius / 8) });
}

export function drawLoss(pen, [x, y], radius, side) {
  const cross = trace(new Path2D(), [
    [x - radius, y - radius],
    [x + radius, y + radius],
  ]);
  trace(cross, [
    [x - radius, y + radius],
    [x + radius, y - radius],
  ]);
  paint(pen, cross, { stroke: PAPER, width: radius * 0.95 });
  paint(pen, cross, { stroke: css(sideColour(side)), width: radius * 0.5 });
}

export function drawCutOff(pen, at, radius) {
  const [ring, width] = [circle(at, radius), Math.max(2, radius * 0.13)];
  paint(pen, ring, { fill: css(palette.ALARM, 0.4), stroke: INK, width });
  paint(pen, ring, { stroke: ALARM, width, dash: [radius * 0.3, radius * 0.149], cap: "butt" });
}

export function drawSelection(pen, [x, y], half) {
  const brackets = new Path2D();
  for (const [east, south] of [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]) {
    const [cornerX, cornerY] = [x + east * half, y + south * half];
    trace(brackets, [
      [x + (east * half) / 2, cornerY],
      [cornerX, cornerY],
      [cornerX, y + (south * half) / 2],
    ]);
  }
  paint(pen, brackets, { stroke: INK, width: 5 });
  paint(pen, brackets, { stroke: PAPER, width: 2.5 });
}

/** The supply overlay's sources and figures. Its colours are part of the ground's. */

import { board } from "../model/board.js";
import { setting } from "../model/data.js";
import { amountIn, cityStateIn } from "../model/frames.js";
import { brief } from "../model/wording.js";
import { INK, supplyIn } from "./colours.js";
import { drawSource } from "./marks.js";
import { setFont, write } from "./pen.js";

export function drawSources(pen, { scene, scale, bounds: [left, top, right, bottom] }) {
  const radius = Math.max(2, scale * 0.46);
  for (const { cell } of setting.cities.filter((city) => city.supply > 0)) {
    const [x, y] = board.centre(cell);
    if (x > left - 3 && y > top - 3 && x < right + 3 && y < bottom + 3)
      drawSource(pen, [x * scale, y * scale], radius, cityStateIn(scene.layers, cell));
  }
}

/** The percentage of the network's supply that gets to each cell, over the amount. */
export function drawFigures(pen, cells, { scene, scale }) {
  const size = Math.max(9, Math.min(14, scale * 0.24));
  for (const cell of cells.filter((each) => supplyIn(each, scene) > 0)) {
    const [across, down] = board.centre(cell);
    const [x, y] = [(across + (setting.board === "territories" ? 0.88 : 0)) * scale, down * scale];
    setFont(pen, size, 700);
    write(pen, `${scene.layers.percent[cell]}%`, [x, y - size * 0.58], INK);
    setFont(pen, size, 400);
    write(pen, brief(amountIn(scene.layers, cell)), [x, y + size * 0.68], INK);
  }
}

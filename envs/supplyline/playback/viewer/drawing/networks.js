/** The lines of rivers and railways, which the map gives only as the cells that they pass through. */

import { between, board, cellAt, neighbours, rowOf } from "../model/board.js";
import { setting } from "../model/data.js";
import { trace } from "./pen.js";

/** The cells that a river or railway runs on to: diagonally only where no corner joins them already. */
function joins(cell, isOn) {
  const straight = neighbours(cell).filter(isOn);
  if (setting.board !== "square") return straight;
  const near = (south, east) => cellAt(rowOf(cell) + south, (cell % setting.columns) + east);
  const diagonals = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ].filter(([s, e]) => !isOn(near(s, 0)) && !isOn(near(0, e)));
  return [...straight, ...diagonals.map((step) => near(...step)).filter(isOn)];
}

export function network(cells, isOn) {
  const path = new Path2D();
  for (const cell of cells.filter(isOn)) {
    const centre = board.centre(cell);
    const ends = joins(cell, isOn).map((other) => between(centre, board.centre(other), 0.5));
    if (ends.length === 2) trace(path, [ends[0]]).quadraticCurveTo(...centre, ...ends[1]);
    else for (const end of ends.length ? ends : [[centre[0] + 0.1, centre[1]]]) trace(path, [centre, end]);
  }
  return path;
}

/** Zones of control, as dots in the colour of the side that holds them. */

import { board } from "../model/board.js";
import { palette, setting, symbols } from "../model/data.js";
import { css } from "./colours.js";
import { circle, paint } from "./pen.js";

/** After the sides' comes the colour of a zone that is felt, from an enemy who is not seen. */
const COLOURS = [...palette.SIDES.slice(0, setting.sides.length), palette.INK];

/** `holders` has a bit for each of the colours. Where zones overlap, they take the dots in turn. */
export function drawDots(pen, [x, y], holders) {
  const colours = COLOURS.filter((_, side) => (holders >> side) & 1);
  if (!colours.length) return;
  symbols.ZONE_DOTS.forEach(([across, down], n) => {
    const fill = css(colours[n % colours.length], palette.ZONE_OPACITY);
    paint(pen, circle([x + across, y + down], symbols.ZONE_DOT_RADIUS), { fill });
  });
}

export function drawZones(pen, cells, { layers }) {
  for (const cell of cells) drawDots(pen, board.centre(cell), layers.zones[cell]);
}

/** Words on the map. Any that would cover an earlier one are left out. */

import { board } from "./board.js";
import { ALARM, css, INK } from "./colours.js";
import { LANDS } from "./countries.js";
import { palette, setting } from "./data.js";
import { box, paint, setFont, write } from "./pen.js";
import { state } from "./state.js";

const CITIES = setting.cities.toSorted((a, b) => b.points - a.points);

/** Gives a function that takes up room for a text in the current font, and returns where, if there is any. */
function roomOn(pen, scale) {
  const taken = [];
  return (text, [across, down], height, margin = 2) => {
    const half = pen.measureText(text).width / 2 + margin;
    const x = Math.max(half, Math.min(across, board.size[0] * scale - half));
    const y = Math.max(height / 2, Math.min(down, board.size[1] * scale - height / 2));
    const covers = (other) =>
      Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < (other.height + height) / 2;
    if (taken.some(covers)) return undefined;
    taken.push({ x, y, half, height });
    return { at: [x, y], half };
  };
}

function warn(pen, claim, cutOff, scale) {
  const size = Math.max(9, Math.min(13, scale * 0.17));
  setFont(pen, size, 700);
  for (const { at } of cutOff) {
    const room = claim("CUT OFF", [at[0] * scale, (at[1] - 0.56) * scale - size / 2], size + 5, 5);
    if (!room) continue;
    const [x, y] = room.at;
    paint(pen, box(x - room.half, y - size / 2 - 3, 2 * room.half, size + 5, 4), { fill: INK });
    write(pen, "CUT OFF", room.at, ALARM);
  }
}

function nameCountries(pen, claim, { scale, shows }) {
  for (const { name, area, at, isHome } of LANDS) {
    const width = Math.sqrt(area) * scale;
    if (width < (isHome ? 20 : 50) || !shows(at)) continue;
    const text = isHome ? name.toUpperCase() : `(${name})`;
    const size = Math.max(9, Math.min(isHome ? 20 : 13, width / 11));
    setFont(pen, size, isHome ? 700 : 400);
    const room = claim(text, [at[0] * scale, at[1] * scale], size + 2);
    if (room) write(pen, text, room.at, css(palette.INK, 0.7), isHome ? 2 : 0);
  }
}

function nameCities(pen, claim, { scale, shows }, occupied) {
  const size = Math.max(10.5, Math.min(14, scale * 0.2));
  const spacing = scale < 12 ? 16 : 0;
  setFont(pen, size, scale < 12 ? 400 : 600);
  for (const { name, cell } of CITIES.filter((city) => shows(board.centre(city.cell)))) {
    const [x, y] = board.centre(cell).map((part) => part * scale);
    const away = scale * (occupied.has(cell) ? 0.46 : 0.28) + size * 0.7;
    const isAbove = occupied.has(cell + setting.columns) && !occupied.has(cell - setting.columns);
    const room = claim(name, [x, isAbove ? y - away : y + away], size + 2 + spacing, 2 + spacing);
    if (room) write(pen, name, room.at, INK, scale < 12 ? 2 : 3);
  }
}

/** Under each name stand the cost of leaving, and the movement that its units have left. */
function nameTerritories(pen, { scene, scale }, occupied) {
  const size = Math.min(16, scale * 0.23);
  setting.territories.forEach(({ name, x, y, leave_cost: cost }, cell) => {
    const left = setting.range_limit - scene.layers.movement_count[cell];
    const isKnown = setting.range_limit !== null && occupied.get(cell)?.condition;
    setFont(pen, size, 700);
    write(pen, name, [x * scale, (y - 0.68) * scale], INK, 3);
    setFont(pen, size * 0.85, 400);
    write(pen, `cost ${cost}${isKnown ? `, ${left} left` : ""}`, [x * scale, (y + 0.68) * scale]);
  });
}

export function drawLabels(pen, view, cutOff) {
  const occupied = new Map(view.scene.pieces.map((piece) => [piece.cell, piece]));
  if (setting.board === "territories") return nameTerritories(pen, view, occupied);
  const claim = roomOn(pen, view.scale);
  if (view.scale >= 24) warn(pen, claim, cutOff, view.scale);
  if (state.style === "political" && view.scale < 12) nameCountries(pen, claim, view);
  if (view.scale >= 6) nameCities(pen, claim, view, occupied);
  if (state.style === "political" && view.scale >= 12) nameCountries(pen, claim, view);
}

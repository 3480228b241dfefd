/** Where the names of countries go: on each separate land of a nation, whose home has its greatest city. */

import { board, distance } from "./board.js";
import { cellCount, cityAt, ground, setting } from "./data.js";

function landFrom(first, isTaken) {
  const cells = [first];
  isTaken[first] = 1;
  for (const cell of cells) {
    for (const step of [1, -1, setting.columns, -setting.columns]) {
      if (ground.homeland[cell + step] !== ground.homeland[first] || isTaken[cell + step]) continue;
      isTaken[cell + step] = 1;
      cells.push(cell + step);
    }
  }
  return cells;
}

/** The point of a land that is nearest to the middle of its rows and columns. */
function heartOf(cells) {
  const points = cells.map(board.centre);
  const middle = [0, 1].map(
    (axis) => Float32Array.from(points, (point) => point[axis]).sort()[points.length >> 1],
  );
  return points.reduce((best, point) => (distance(point, middle) < distance(best, middle) ? point : best));
}

function survey() {
  const [lands, isTaken] = [[], new Uint8Array(cellCount)];
  for (let first = 0; first < cellCount; first++) {
    if (ground.homeland[first] < 0 || isTaken[first]) continue;
    const cells = landFrom(first, isTaken);
    const rank = cells.reduce((best, cell) => Math.max(best, cityAt.get(cell)?.points ?? 0), 0);
    lands.push({
      name: setting.nations[ground.homeland[first]],
      area: cells.length,
      at: heartOf(cells),
      rank,
    });
  }
  lands.sort((a, b) => a.rank - b.rank || a.area - b.area);
  const homes = new Set(new Map(lands.map((land) => [land.name, land])).values());
  return lands.map((land) => ({ ...land, isHome: homes.has(land) }));
}

/** Homes come first, and then the larger. */
export const LANDS = survey().sort((a, b) => b.isHome - a.isHome || b.area - a.area);

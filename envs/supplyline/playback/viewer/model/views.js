/** Ten stored views. The browser keeps them for every replay of the same map, where it allows that. */

import { LEVELS, lookAt } from "./camera.js";
import { setting } from "./data.js";
import { state, update } from "./state.js";

const KEY = `supplyline views 1 ${setting.rows}x${setting.columns} ${setting.name}`;

const isView = (view) =>
  view?.centre?.length === 2 &&
  view.centre.every(Number.isFinite) &&
  Number.isInteger(view.level) &&
  view.level >= 0 &&
  view.level < LEVELS;

function kept(number) {
  try {
    const view = JSON.parse(localStorage.getItem(`${KEY} ${number}`));
    return isView(view) ? view : undefined;
  } catch {
    return undefined;
  }
}

const views = new Map();

export function storeView(number) {
  views.set(number, { centre: state.centre, level: state.level });
  try {
    localStorage.setItem(`${KEY} ${number}`, JSON.stringify(views.get(number)));
    update({ note: `Stored view ${number}` });
  } catch {
    update({ note: `Stored view ${number}, until the page is closed` });
  }
}

export function recallView(number) {
  const view = views.get(number) ?? kept(number);
  if (view) lookAt(view.centre, view.level);
  update({ note: view ? `View ${number}` : `Shift+${number} stores a view` });
}

/** Building the page's elements. Strings only ever become text, so a name cannot turn into markup. */

import { lightSide } from "../drawing/colours.js";
import { state, update, watch } from "../model/state.js";

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** An attribute whose value is a function is a listener for that event. */
export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export function shape(tag, attributes = {}, ...children) {
  // Taken from the page's own icons, which the parser has put in the right namespace.
  return filled(
    document.createElementNS(document.querySelector("svg").namespaceURI, tag),
    attributes,
    children,
  );
}

export const swatch = (side) => element("i", { class: "swatch", style: `background: ${lightSide(side)}` });

export function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  return element("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells)));
}

/** A button that sets `state[key]` to `value`, or with no value switches it on and off. */
export function switchFor(key, value, attributes, ...label) {
  const click = () => update({ [key]: value ?? !state[key] });
  const button = element("button", { type: "button", click, ...attributes }, ...label);
  watch([key], () => button.setAttribute("aria-pressed", state[key] === (value ?? true)));
  return button;
}

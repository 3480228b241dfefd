/** The replay that the page carries, unpacked. The layout is that of `replay/packing.py`. */

async function inflated(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function column(planes, rows, width, asSteps) {
  const values = new Int32Array(rows);
  let value = 0;
  for (let row = 0; row < rows; row++) {
    let folded = 0;
    for (let plane = 0; plane < width; plane++) folded |= planes[plane * rows + row] << (8 * plane);
    value = (asSteps ? value : 0) + ((folded >>> 1) ^ -(folded & 1));
    values[row] = value;
  }
  return values;
}

function unpacked(entries, bytes) {
  const tables = {};
  let start = 0;
  for (const [name, { rows, columns }] of Object.entries(entries)) {
    tables[name] = {};
    for (const [key, [width, asSteps]] of Object.entries(columns)) {
      tables[name][key] = column(bytes.subarray(start), rows, width, asSteps);
      start += rows * width;
    }
  }
  return tables;
}

const bytes = await inflated(document.getElementById("replay").textContent);
const end = bytes.indexOf("\n".charCodeAt(0));
const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));

export const { setting, ending, turns, words, wordy, viewpoints, agents, style } = head;
export const { palette, symbols } = style;
export const tables = unpacked(head.tables, bytes.subarray(end + 1));
export const { ground } = tables;
export const cellCount = setting.rows * setting.columns;
export const cityAt = new Map(setting.cities.map((city) => [city.cell, city]));

/** The viewpoint with no fog. A side's is its index plus one. */
export const TRUTH = 0;

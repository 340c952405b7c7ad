// The interactive page. The user's text only ever goes into `textContent` or onto the canvas, so it stays text.
"use strict";

const NEIGHBOURS = 15, MOST_LISTED = 100, MOST_LABELS = 300, LONGEST_LABEL = 28, REACH = 12;
const INK = "#1c2330", ASKED = "#c2410c", FOUND = "#2f5fdc";
const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const canvas = element("map"), context = canvas.getContext("2d"), query = element("query");

function decoded(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

// A layer is one of the two maps, with its own camera and what is picked out on it.
function layerOf(part) {
  const points = new Float32Array(decoded(part.points).buffer);
  const folded = part.labels.map((label) => label.normalize("NFKC").toLowerCase());
  return { ...part, points, folded, groups: decoded(part.groups), camera: null, marks: new Map(), lit: null, typed: "" };
}

const words = layerOf(data.words), documents = data.documents && layerOf(data.documents);
const isNamed = decoded(data.words.named);
let layer = words;

// Neighbours and analogies

const bytes = new Int8Array(decoded(data.words.vectors).buffer), dimensions = bytes.length / words.labels.length;
const vectorOf = (row) => bytes.subarray(row * dimensions, (row + 1) * dimensions);
const lengths = words.labels.map((_, row) => Math.hypot(...vectorOf(row)) || 1);

function rowOf(typed) {
  const exact = words.labels.indexOf(typed), folded = typed.normalize("NFKC").toLowerCase();
  if (exact >= 0) return exact;
  return words.folded.includes(folded) ? words.folded.indexOf(folded) : words.folded.indexOf(folded.replace(/\s+/g, "_"));
}

// Returns the words of `a`, `a b`, `a - b + c` or `a : b :: c : ?`, each with its sign.
function termsOf(typed) {
  if (rowOf(typed) >= 0) return [{ word: typed, sign: 1 }];
  const parts = typed.split(/[:：]+/).map((part) => part.trim()).filter((part) => part && !"?？".includes(part));
  if (parts.length === 3) return parts.map((word, at) => ({ word, sign: at ? 1 : -1 }));
  const terms = [];
  let sign = 1;
  for (const piece of typed.replace(/\+/g, " + ").replace(/(^|\s)[-−]/g, " - ").trim().split(/\s+/)) {
    if (piece === "+" || piece === "-") sign = piece === "-" ? -1 : 1;
    else terms.push({ word: piece, sign });
  }
  return terms;
}

function nearest(terms) {
  const direction = new Float64Array(dimensions), own = new Set(terms.map((term) => term.row)), found = [];
  for (const { row, sign } of terms) vectorOf(row).forEach((value, at) => (direction[at] += (sign * value) / lengths[row]));
  const length = Math.hypot(...direction) || 1;
  for (let row = 0; row < lengths.length; row++) {
    let product = 0;
    for (let at = 0; at < dimensions; at++) product += direction[at] * bytes[row * dimensions + at];
    if (!own.has(row)) found.push({ row, cosine: product / length / lengths[row] });
  }
  return found.sort((one, other) => other.cosine - one.cosine).slice(0, NEIGHBOURS);
}

// The side panel

const filled = (text, value) => text.replace(/\{\w+\}/, () => value);
const holding = (text) => layer.folded.flatMap((each, row) => (each.includes(text.normalize("NFKC").toLowerCase()) ? [row] : []));

function entry(text, remark, colour, clicked) {
  const item = document.createElement("li"), button = item.appendChild(document.createElement("button"));
  if (colour) button.appendChild(document.createElement("i")).style.background = colour;
  button.appendChild(document.createElement("span")).textContent = text;
  button.appendChild(document.createElement("span")).textContent = remark;
  button.addEventListener("click", clicked);
  return item;
}

function list(heading, rows, remarks = []) {
  element("heading").textContent = heading;
  const entries = rows.slice(0, MOST_LISTED).map((row, at) => {
    return entry(layer.labels[row], remarks[at] ?? "", layer.legend[layer.groups[row]].colour, () => pick(row));
  });
  element("results").replaceChildren(...entries);
}

function answerWords(typed) {
  const terms = termsOf(typed).map((term) => ({ ...term, row: rowOf(term.word) }));
  const unknown = terms.find((term) => term.row < 0);
  if (unknown || !terms.length) {
    const word = unknown ? unknown.word : typed, rows = holding(word);
    list(rows.length ? data.texts.starting : filled(data.texts.unknown, word), rows);
    return;
  }
  const found = nearest(terms);
  list(data.texts.nearest, found.map((each) => each.row), found.map((each) => each.cosine.toFixed(2)));
  for (const term of terms) layer.marks.set(term.row, ASKED);
  for (const each of found.slice(0, 10)) layer.marks.set(each.row, FOUND);
}

function light(rows) {
  layer.lit = new Set(rows);
  list(layer === words ? "" : filled(data.texts.rows, rows.length.toLocaleString()), rows);
}

function answer() {
  const typed = (layer.typed = query.value.trim());
  layer.marks = new Map();
  layer.lit = null;
  if (!typed) list("", []);
  else if (layer === words) answerWords(typed);
  else light(holding(typed));
  keepInSight([...layer.marks.keys()]);
}

function pick(row) {
  if (layer === words) {
    query.value = layer.labels[row];
    answer();
  } else {
    if (!layer.lit?.has(row)) list("", [row]);
    layer.marks = new Map([[row, ASKED]]);
    keepInSight([row]);
  }
}

function show(chosen) {
  layer = chosen;
  const entries = layer.legend.map(({ name, colour, count }, group) => {
    const rows = layer.labels.flatMap((_, row) => (layer.groups[row] === group ? [row] : []));
    return entry(name, (count ?? rows.length).toLocaleString(), colour, () => {
      query.value = "";
      answer();
      light(rows);
      draw();
    });
  });
  element("legend").replaceChildren(...entries);
  element("note").textContent = layer.note;
  element("show-words")?.setAttribute("aria-pressed", layer === words);
  element("show-documents")?.setAttribute("aria-pressed", layer === documents);
  query.placeholder = layer === words ? data.texts.wordHint : data.texts.textHint;
  query.value = layer.typed;
  if (!layer.camera) fit();
  answer();
}

// The map

const pixelAt = (x, y) => [
  (x - layer.camera.x) * layer.camera.zoom + canvas.clientWidth / 2,
  (layer.camera.y - y) * layer.camera.zoom + canvas.clientHeight / 2,
];
const pixelOf = (row) => pixelAt(layer.points[2 * row], layer.points[2 * row + 1]);
const isInSight = ([x, y]) => x >= 0 && y >= 0 && x <= canvas.clientWidth && y <= canvas.clientHeight;

function fit() {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const values = layer.points.filter((_, at) => at % 2 === axis).sort();
    return [values[0], values[values.length - 1]];
  });
  const zoom = 0.88 * Math.min(canvas.clientWidth / (right - left || 1), canvas.clientHeight / (top - bottom || 1));
  layer.camera = { x: (left + right) / 2, y: (bottom + top) / 2, zoom, whole: zoom };
  draw();
}

function keepInSight(rows) {
  if (rows.length && !isInSight(pixelOf(rows[0]))) {
    [layer.camera.x, layer.camera.y] = layer.points.subarray(2 * rows[0], 2 * rows[0] + 2);
  }
  draw();
}

function zoomBy(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const camera = layer.camera, zoom = Math.min(Math.max(camera.zoom * factor, camera.whole / 3), camera.whole * 500);
  camera.x += (x - canvas.clientWidth / 2) * (1 / camera.zoom - 1 / zoom);
  camera.y -= (y - canvas.clientHeight / 2) * (1 / camera.zoom - 1 / zoom);
  camera.zoom = zoom;
  draw();
}

function dot([x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

// Writes a label at the first of these heights where it covers no other.
function label(text, [x, y], colour, isBold, taken, rises = [0]) {
  const shown = text.length > LONGEST_LABEL ? text.slice(0, LONGEST_LABEL - 1) + "…" : text;
  context.font = `${isBold ? "600 13" : "12"}px system-ui, sans-serif`;
  const width = context.measureText(shown).width, left = Math.min(x + 7, canvas.clientWidth - width - 2);
  const isFree = (top) => !taken.some((box) => left < box.right && box.left < left + width + 8 && Math.abs(top - box.top) < 15);
  const top = rises.map((rise) => y + rise).find(isFree);
  if (top === undefined) return;
  taken.push({ left, right: left + width + 8, top });
  context.strokeText(shown, left, top);
  context.fillStyle = colour;
  context.fillText(shown, left, top);
}

function paint() {
  const ratio = window.devicePixelRatio, shown = [], taken = [], aside = [0, -15, 15, -30, 30, -45, 45];
  [canvas.width, canvas.height] = [canvas.clientWidth * ratio, canvas.clientHeight * ratio];
  context.scale(ratio, ratio);
  for (let row = 0; row < layer.labels.length; row++) if (isInSight(pixelOf(row))) shown.push(row);
  const radius = shown.length > 5000 ? 1.6 : shown.length > 800 ? 2.4 : 3.4;
  for (const row of shown) {
    context.globalAlpha = layer.lit && !layer.lit.has(row) ? 0.08 : layer.marks.size && layer === words ? 0.4 : 0.85;
    context.fillStyle = layer.legend[layer.groups[row]].colour;
    dot(pixelOf(row), layer.lit?.has(row) ? radius + 1 : radius);
  }
  Object.assign(context, { globalAlpha: 1, textBaseline: "middle", strokeStyle: "#fffd", lineWidth: 3, lineJoin: "round" });
  for (const [row, colour] of [...layer.marks].reverse()) {
    context.fillStyle = colour;
    dot(pixelOf(row), 5);
  }
  if (layer === words) {
    for (const [row, colour] of layer.marks) {
      if (isInSight(pixelOf(row))) label(layer.labels[row], pixelOf(row), colour, true, taken, aside);
    }
    const others = shown.filter((row) => isNamed[row] && !layer.marks.has(row) && (!layer.lit || layer.lit.has(row)));
    for (const row of others.slice(0, 5 * MOST_LABELS)) {
      if (taken.length < MOST_LABELS) label(layer.labels[row], pixelOf(row), INK, false, taken);
    }
  } else {
    for (const [name, x, y] of layer.regions) {
      const pixel = pixelAt(x, y);
      if (isInSight(pixel)) label(name, [Math.max(pixel[0] - 70, 0), pixel[1]], INK, true, taken, aside);
    }
  }
}

let frame = 0;
function draw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(paint);
}

function rowNear(x, y) {
  let best = -1, least = REACH;
  for (let row = 0; row < layer.labels.length; row++) {
    const pixel = pixelOf(row), distance = Math.hypot(pixel[0] - x, pixel[1] - y) - (layer.marks.has(row) ? 4 : 0);
    if (distance < least) [best, least] = [row, distance];
  }
  return best;
}

function hover(x, y) {
  const row = rowNear(x, y), tip = element("tip"), count = layer.counts?.[row];
  tip.hidden = row < 0;
  if (row < 0) return;
  tip.textContent = layer.labels[row] + (count ? " · " + filled(data.texts.seen, count.toLocaleString()) : "");
  tip.style.left = tip.style.top = 0; // so that it is measured at its full width
  tip.style.left = Math.max(Math.min(x + 12, canvas.clientWidth - tip.offsetWidth - 4), 0) + "px";
  tip.style.top = Math.max(y + 14 + tip.offsetHeight < canvas.clientHeight ? y + 14 : y - 10 - tip.offsetHeight, 0) + "px";
}

let drag = null;
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  drag = { x: event.offsetX, y: event.offsetY, travel: 0 };
});
canvas.addEventListener("pointermove", (event) => {
  if (!drag) return hover(event.offsetX, event.offsetY);
  const across = event.offsetX - drag.x, down = event.offsetY - drag.y;
  layer.camera.x -= across / layer.camera.zoom;
  layer.camera.y += down / layer.camera.zoom;
  drag = { x: event.offsetX, y: event.offsetY, travel: drag.travel + Math.hypot(across, down) };
  element("tip").hidden = true;
  draw();
});
canvas.addEventListener("pointerup", (event) => {
  const row = drag && drag.travel < 4 ? rowNear(event.offsetX, event.offsetY) : -1;
  drag = null;
  if (row >= 0) pick(row);
});
canvas.addEventListener("pointerleave", () => (element("tip").hidden = true));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), event.offsetX, event.offsetY);
}, { passive: false });
element("closer").addEventListener("click", () => zoomBy(1.6));
element("further").addEventListener("click", () => zoomBy(1 / 1.6));
element("whole").addEventListener("click", fit);
element("show-words")?.addEventListener("click", () => show(words));
element("show-documents")?.addEventListener("click", () => show(documents));
query.addEventListener("input", answer);
window.addEventListener("resize", draw);
show(documents ?? words);

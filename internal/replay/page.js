// Plays the recording that page.go writes.

/**
 * @typedef {[number, number]} Pair
 * @typedef {[from: number, to: number, text: number]} Message
 * @typedef {{round: number, added?: Pair[], removed?: Pair[], sent?: Message[], received?: Message[], nodes?: number[][]}} Frame
 * @typedef {{labels: string[], interval: number, complete: boolean, roundSeconds: number, texts: string[], frames: Frame[]}} Recording
 * @typedef {{x: number, y: number}} Point
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Recording} */
const { labels, interval, complete, roundSeconds, texts, frames } = JSON.parse(byId("recording").textContent ?? "");
const n = labels.length;
const radius = Math.max(2.6, Math.min(28, 1200 / n));
const maxListed = 200;
// Okabe and Ito's palette, after a grey for the state that the run starts with most of.
const palette = ["#d9d9d9", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];

/** @param {Pair} pair */
const keyOf = ([u, v]) => u * n + v;
/** @param {number} key @returns {Pair} */
const pairOf = (key) => [Math.floor(key / n), key % n];

/** Places the nodes once: by springs if the run keeps to few edges, and otherwise in a circle. @returns {Point[]} */
function layOut() {
  const points = labels.map((_, u) => ({ x: Math.sin((2 * Math.PI * u) / n), y: -Math.cos((2 * Math.PI * u) / n) }));
  const union = [...new Set(frames.flatMap((frame) => (frame.added ?? []).map(keyOf)))].map(pairOf);
  const added = frames.reduce((sum, frame) => sum + (frame.added?.length ?? 0), 0);
  if (n > 8 && union.length > 0 && union.length <= 4 * n && added <= 1.5 * union.length) relax(points, union);
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = 920 / Math.max(right - left, bottom - top);
  return points.map((p) => ({ x: (p.x - (left + right) / 2) * scale, y: (p.y - (top + bottom) / 2) * scale }));
}

/** Stress majorisation: moves the points until their distances follow those in the graph. @param {Point[]} points @param {Pair[]} edges */
function relax(points, edges) {
  const neighbours = points.map(() => /** @type {number[]} */ ([]));
  for (const [u, v] of edges) {
    neighbours[u].push(v);
    neighbours[v].push(u);
  }
  const hops = points.map((_, source) => {
    const found = new Map([[source, 0]]);
    for (const [u, distance] of found) for (const v of neighbours[u]) if (!found.has(v)) found.set(v, distance + 1);
    return points.map((_, v) => found.get(v) ?? Math.sqrt(n));
  });
  // A long path would be drawn as one thin line, so it keeps its circle.
  if (Math.max(...hops.map((row) => Math.max(...row))) >= n / 2) return;
  for (let step = 0; step < 150; step++) {
    points.forEach((p, u) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((q, v) => {
        if (u === v) return;
        const [weight, stretch] = [hops[u][v] ** -2, hops[u][v] / (Math.hypot(p.x - q.x, p.y - q.y) || 1)];
        x += weight * (q.x + stretch * (p.x - q.x));
        y += weight * (q.y + stretch * (p.y - q.y));
        total += weight;
      });
      [p.x, p.y] = [x / total, y / total];
    });
  }
}

/** @returns {Map<number, string>} a colour for each state, by its text */
function colourStates() {
  /** @type {Map<number, number>} */
  const opening = new Map();
  for (const [, state] of frames[0].nodes ?? []) opening.set(state, (opening.get(state) ?? 0) + 1);
  const states = [...opening.keys()].sort((a, b) => (opening.get(b) ?? 0) - (opening.get(a) ?? 0));
  const all = [...new Set([...states, ...frames.flatMap((frame) => (frame.nodes ?? []).map((node) => node[1]))])];
  const ordinary = all.filter((state) => texts[state] !== "down");
  if (ordinary.length > palette.length) ordinary.sort((a, b) => texts[a].localeCompare(texts[b], "en", { numeric: true }));
  /** @param {number} i */
  const colour = (i) => (ordinary.length > palette.length ? `hsl(205 80% ${90 - (65 * i) / ordinary.length}%)` : palette[i]);
  return new Map(all.map((state) => [state, texts[state] === "down" ? "#222222" : colour(ordinary.indexOf(state))]));
}

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function addShape(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/** @param {string} text @param {string} [tag] the shape of a key before it @param {Record<string, string | number>} [attributes] */
function listItem(text, tag, attributes = {}) {
  const item = document.createElement("li");
  if (tag) addShape(addShape(item, "svg", { viewBox: "0 0 24 14" }), tag, attributes);
  item.append(text);
  return item;
}

const points = layOut();
const colours = colourStates();
const graph = byId("graph");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @type {Record<string, string>} */
const lineNames = {
  removed: "edge just removed",
  edge: "edge",
  backbone: interval >= 1e12 ? "edge of the static graph" : `edge stable for ${interval} rounds`,
  added: "edge just added",
  message: "message just sent",
  dot: "message arriving",
  arrow: "successor or suspect",
};
graph.classList.toggle("crowded", n > 60);
const layers = Object.fromEntries(Object.keys(lineNames).map((name) => [name, addShape(graph, "path", { class: name })]));
const circles = points.map(({ x, y }, u) => {
  const circle = addShape(graph, "circle", { cx: x, cy: y, r: radius, stroke: "#222" });
  addShape(circle, "title", {});
  circle.addEventListener("click", () => {
    selected = selected === u ? -1 : u;
    draw();
  });
  return circle;
});
const captions = points.map(({ x, y }, u) => {
  const caption = addShape(graph, "text", { x, y, "font-size": Math.min(0.85 * radius, (3 * radius) / labels[u].length) });
  caption.textContent = radius >= 8 ? labels[u] : "";
  return caption;
});

let position = -1;
let selected = -1;
let timer = 0;
/** @type {Map<number, number>} the round in which each present edge arrived */
const since = new Map();
/** @type {number[][]} */
const nodes = [];

/** Frames hold only changes, so going back means playing again from the start. @param {number} target */
function seek(target) {
  target = Math.max(0, Math.min(frames.length - 1, target));
  if (target < position) {
    position = -1;
    since.clear();
  }
  while (position < target) {
    const frame = frames[++position];
    for (const pair of frame.removed ?? []) since.delete(keyOf(pair));
    for (const pair of frame.added ?? []) since.set(keyOf(pair), position <= 1 ? -Infinity : frame.round);
    for (const node of frame.nodes ?? []) nodes[node[0]] = node;
  }
  draw();
}

/** @param {number[]} ends */
const line = ([u, v]) => `M${points[u].x} ${points[u].y}L${points[v].x} ${points[v].y}`;

/** The point on the way from u to v that is a given distance short of v. @param {Point} from @param {Point} to @param {number} distance */
function before(from, to, distance) {
  const share = Math.min(0.45, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: to.x + share * (from.x - to.x), y: to.y + share * (from.y - to.y) };
}

/** A bowed arrow, which stays visible beside an edge. @param {number} u @param {number} v */
function arrow(u, v) {
  const [from, to] = [points[u], points[v]];
  const bow = Math.min(0.45, 45 / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  const via = { x: (from.x + to.x) / 2 + bow * (to.y - from.y), y: (from.y + to.y) / 2 - bow * (to.x - from.x) };
  const tip = before(via, to, radius + 2);
  const heading = Math.atan2(via.y - to.y, via.x - to.x);
  const barbs = [-0.45, 0.45].map((turn) => `M${tip.x} ${tip.y}l${16 * Math.cos(heading + turn)} ${16 * Math.sin(heading + turn)}`);
  return `M${from.x} ${from.y}Q${via.x} ${via.y} ${tip.x} ${tip.y}${barbs.join("")}`;
}

/** @param {number[]} message */
const concernsSelected = ([from, to]) => selected < 0 || from === selected || to === selected;

/** @param {Frame} frame */
function drawLines(frame) {
  /** @type {Record<string, string[]>} */
  const paths = Object.fromEntries(Object.keys(layers).map((name) => [name, []]));
  for (const [key, round] of since) {
    const stable = interval > 1 && round <= frame.round - interval + 1;
    paths[round === frame.round ? "added" : stable ? "backbone" : "edge"].push(line(pairOf(key)));
  }
  paths.removed = (frame.removed ?? []).map(line);
  paths.message = (frame.sent ?? []).filter((m) => m[1] >= 0 && concernsSelected(m)).map(line);
  paths.dot = (frame.received ?? []).filter(concernsSelected).map(([from, to]) => {
    const { x, y } = before(points[from], points[to], radius + 12);
    return `M${x} ${y}h0`;
  });
  paths.arrow = nodes.flatMap(([u, , , ...targets]) => targets.filter((v) => v !== u).map((v) => arrow(u, v)));
  for (const [name, layer] of Object.entries(layers)) layer.setAttribute("d", paths[name].join(""));
  const keys = Object.keys(layers).filter((name) => paths[name].length > 0);
  byId("lines").replaceChildren(
    ...keys.map((name) => listItem(lineNames[name], "path", { class: name, d: name === "dot" ? "M12 7h0" : "M1 7h22" })),
    ...(complete ? [listItem("The graph is complete; its edges are not drawn.")] : []),
  );
}

function drawNodes() {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const [u, state, detail] of nodes) {
    const colour = colours.get(state) ?? "";
    circles[u].setAttribute("fill", colour);
    circles[u].setAttribute("stroke-width", u === selected ? "4" : "0.8");
    circles[u].children[0].textContent = `${labels[u]}: ${texts[state]} ${texts[detail]}`;
    captions[u].setAttribute("fill", /^#(0|22|d5)|% [2-4]\d/.test(colour) ? "#fff" : "#111");
    counts.set(state, (counts.get(state) ?? 0) + 1);
  }
  const shown = [...colours].filter(([state]) => colours.size <= palette.length || counts.has(state));
  byId("states").replaceChildren(
    ...shown.map(([state, fill]) => listItem(`${texts[state]}: ${counts.get(state) ?? 0}`, "circle", { cx: 12, cy: 7, r: 6, fill, stroke: "#222" })),
  );
}

/** @param {Frame} frame */
function listMessages(frame) {
  const sent = (frame.sent ?? []).filter((m) => selected < 0 || m[0] === selected);
  const received = selected >= 0 || sent.length === 0 ? (frame.received ?? []).filter((m) => selected < 0 || m[1] === selected) : [];
  const items = [
    ...sent.map(([from, to, text]) => `${labels[from]} → ${to < 0 ? "neighbours" : labels[to]}: ${texts[text]}`),
    ...received.map(([from, to, text]) => `${labels[to]} hears from ${labels[from]}: ${texts[text]}`),
  ];
  byId("messages-title").textContent = selected < 0 ? `Messages (${sent.length} sent)` : `Messages of ${circles[selected].textContent}`;
  byId("messages").replaceChildren(...items.slice(0, maxListed).map((text) => listItem(text)), items.length > maxListed ? "…" : "");
}

function draw() {
  const frame = frames[position];
  drawLines(frame);
  drawNodes();
  listMessages(frame);
  const clock = roundSeconds > 0 ? `, ${Number((frame.round * roundSeconds).toPrecision(9))} s` : "";
  byId("position").textContent = frame.round < 0 ? "at the start" : `round ${frame.round}${clock}`;
  slider.value = String(position);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  if (playing && position === frames.length - 1) seek(0);
  timer = playing ? setInterval(() => (position < frames.length - 1 ? seek(position + 1) : setPlaying(false)), 1000 / Number(speed.value)) : 0;
  byId("play").textContent = playing ? "Pause" : "Play";
}

slider.max = String(frames.length - 1);
slider.addEventListener("input", () => seek(Number(slider.value)));
speed.addEventListener("change", () => setPlaying(timer !== 0));
byId("play").addEventListener("click", () => setPlaying(timer === 0));
byId("back").addEventListener("click", () => seek(position - 1));
byId("forward").addEventListener("click", () => seek(position + 1));
document.addEventListener("keydown", (event) => {
  const step = event.shiftKey ? 10 : 1;
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => seek(position - step),
    ArrowRight: () => seek(position + step),
    Home: () => seek(0),
    End: () => seek(Infinity),
    " ": () => setPlaying(timer === 0),
  };
  if (event.key in actions && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    actions[event.key]();
  }
});
seek(Math.min(1, frames.length - 1));

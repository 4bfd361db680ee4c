// Draws a control-flow graph: its blocks in one column, in the order of the code, and its jumps in lanes beside them.
import { byId, number, readable, svg } from "report/dom.js";
import { Viewport } from "report/viewport.js";

const MAX_LINES = 7;
const MAX_COLUMNS = 40;
const MAX_LABEL_COLUMNS = 34;

// In pixels.
const CHARACTER_WIDTH = 6.7;
const LINE_HEIGHT = 15;
const PADDING = 8;
const GAP = 20;
const LANE_WIDTH = 12;
const WIDTH = Math.ceil(MAX_COLUMNS * CHARACTER_WIDTH) + 2 * PADDING;

/** A block is hot if it ran more often than the entry, and at least this share as often as the hottest. */
const HOT_SHARE = 0.5;

const viewport = new Viewport();

const cut = (text, columns) => (text.length > columns ? `${text.slice(0, columns - 1)}…` : text);

/** A long block keeps its last instruction, which explains its edges. */
function linesOf(rows) {
  const lines = rows.map((row) => cut(readable(row.brief ?? row.text), MAX_COLUMNS));
  const hidden = lines.length - MAX_LINES + 1;
  return hidden > 1 ? [...lines.slice(0, MAX_LINES - 2), `… ${hidden} more`, lines.at(-1)] : lines;
}

function placeBlocks(bounds, registers) {
  const blocks = [];
  for (let i = 0; i + 1 < bounds.length; i++) {
    const rows = registers.slice(bounds[i], bounds[i + 1]);
    const lines = linesOf(rows);
    const top = i === 0 ? PADDING : blocks[i - 1].bottom + GAP;
    const bottom = top + (lines.length + 1) * LINE_HEIGHT + PADDING + 2;
    blocks.push({ start: bounds[i], rows, lines, count: rows[0].count, top, bottom });
  }
  return blocks;
}

/** What some edges to one block are taken for: the keys of a switch, and the exceptions that are caught. */
function labelOf(edges) {
  const words = (prefix, isOfKind) => {
    const labels = [...new Set(edges.filter(isOfKind).flatMap((edge) => edge.labels))].join(", ");
    return labels === "" || labels === "default" ? labels : `${prefix} ${labels}`;
  };
  const parts = [words("case", ({ kind }) => kind === "case"), words("catch", ({ kind }) => kind !== "case")];
  return readable(parts.filter(Boolean).join("; "));
}

const widthOf = (label) => CHARACTER_WIDTH * Math.min(label.length, MAX_LABEL_COLUMNS);

/**
 * Short jumps take the inner lanes. Jumps share a stretch of a lane only if they are the cases of one switch, or are
 * alike and have one target. Labels stand where they arrive, between the blocks and the lanes.
 */
function routeJumps(jumps, blocks, side, outwards) {
  const span = (jump) => Math.abs(jump.to - jump.from);
  const arrival = (to) => blocks[to].top + LINE_HEIGHT;
  const labels = [...new Set(jumps.map(({ to }) => to))].map((to) => ({
    text: labelOf(jumps.filter((jump) => jump.to === to)),
    x: side + outwards * (PADDING + 4),
    y: arrival(to) - 4,
    anchor: outwards > 0 ? "start" : "end",
  }));
  const gutter = GAP + Math.max(0, ...labels.map(({ text }) => widthOf(text)));
  const lanes = [];
  const routes = jumps
    .sort((a, b) => span(a) - span(b))
    .map(({ from, to, kind }) => {
      const [leaves, arrives] = [blocks[from].bottom - PADDING, arrival(to)];
      const bundle = kind === "case" ? `cases of ${from}` : `${kind} to ${to}`;
      const route = { bundle, top: Math.min(leaves, arrives), bottom: Math.max(leaves, arrives) };
      const isClearOf = (other) => other.bottom < route.top || route.bottom < other.top || other.bundle === bundle;
      const lane = lanes.find((others) => others.every(isClearOf)) ?? lanes[lanes.push([]) - 1];
      lane.push(route);
      const x = side + outwards * (gutter + LANE_WIDTH * lanes.indexOf(lane));
      return { kind, x, points: [side, leaves, x, leaves, x, arrives, side, arrives] };
    });
  return { routes, labels };
}

function routeSteps(steps, blocks) {
  const x = 2 * GAP;
  return {
    routes: steps.map(({ from, to, kind }) => ({ kind, x, points: [x, blocks[from].bottom, x, blocks[to].top] })),
    labels: steps.map((step) => ({
      text: labelOf([step]),
      x: x + PADDING,
      y: blocks[step.to].top - 6,
      anchor: "start",
    })),
  };
}

/** An edge to the next block goes straight down, other forward ones on the right, and backward ones on the left. */
function routeEdges(edges, blocks) {
  const steps = edges.filter(({ from, to }) => to === from + 1);
  const forward = edges.filter(({ from, to }) => to > from + 1);
  const backward = edges.filter(({ from, to }) => to <= from);
  const all = [routeSteps(steps, blocks), routeJumps(forward, blocks, WIDTH, 1), routeJumps(backward, blocks, 0, -1)];
  return { routes: all.flatMap(({ routes }) => routes), labels: all.flatMap(({ labels }) => labels) };
}

const drawLabel = ({ text, x, y, anchor }) =>
  svg(
    "g",
    {},
    svg("title", {}, text),
    svg("text", { class: "label", x, y, "text-anchor": anchor }, cut(text, MAX_LABEL_COLUMNS)),
  );

function drawBlock(block, entries, hottest) {
  const isHot = block.count > entries && block.count >= HOT_SHARE * hottest;
  const times = block.count === 0 ? " · never ran" : ` · ×${number(block.count ?? 0)}`;
  const isCounted = hottest > 0;
  const runs = isCounted ? times : "";
  const lines = [`@${block.start}${runs}${isHot ? " · hot" : ""}`, ...block.lines];
  const node = svg(
    "g",
    { class: "block", transform: `translate(0 ${block.top})` },
    svg("rect", { width: WIDTH, height: block.bottom - block.top, rx: 6 }),
    ...lines.map((line, i) => svg("text", { class: i ? "" : "title", x: PADDING, y: 2 + LINE_HEIGHT * (i + 1) }, line)),
  );
  node.classList.toggle("hot", isHot);
  node.classList.toggle("unrun", isCounted && block.count === 0);
  node.style.setProperty("--heat", block.count > entries ? block.count / hottest : 0);
  return node;
}

function arrowhead() {
  const shape = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  return svg("marker", shape, svg("path", { d: "M0 0L8 4L0 8z" }));
}

/** Returns each block's node with the rows of its instructions, so that it can light up with them. */
export function drawGraph({ graph, registers }) {
  byId("graph-view").hidden = !graph;
  if (!graph) {
    byId("graph-note").textContent = "This graph is too large to draw here. unstack translate --dot writes it.";
    return [];
  }
  byId("graph-note").textContent =
    "The more often a block ran, the warmer its colour. Jumps back are on the left. " +
    "Blue edges are branches taken; dashed ones lead to handlers. Drag to pan; double-click, or Ctrl and the wheel, to zoom.";
  const blocks = placeBlocks(graph.bounds, registers);
  const hottest = Math.max(...blocks.map((block) => block.count ?? 0));
  const entries = Math.min(graph.entries, hottest);
  const drawn = blocks.map((block) => ({ node: drawBlock(block, entries, hottest), rows: block.rows }));
  const { routes, labels } = routeEdges(graph.edges, blocks);
  const edges = routes.map(({ kind, points }) =>
    svg("polyline", { class: `edge ${kind}`, points: points.join(" "), "marker-end": "url(#arrow)" }),
  );
  const left = Math.min(0, ...routes.map(({ x }) => x)) - PADDING;
  const width = Math.max(WIDTH, ...routes.map(({ x }) => x)) + PADDING - left;
  const height = blocks.at(-1).bottom + PADDING;
  const parts = [...edges, ...drawn.map((block) => block.node), ...labels.filter(({ text }) => text).map(drawLabel)];
  const drawing = svg("svg", { class: "graph", viewBox: `${left} 0 ${width} ${height}` }, arrowhead(), ...parts);
  viewport.show(drawing, { width, height });
  return drawn;
}

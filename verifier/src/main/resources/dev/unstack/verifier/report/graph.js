// Draws a control-flow graph: its blocks in one column, in the order of the code, and its jumps in lanes beside them.
import { byId, number, svg } from "report/dom.js";

const MAX_LINES = 7;
const MAX_COLUMNS = 40;

// In pixels.
const CHARACTER_WIDTH = 6.7;
const LINE_HEIGHT = 15;
const PADDING = 8;
const GAP = 20;
const LANE_WIDTH = 12;
const WIDTH = Math.ceil(MAX_COLUMNS * CHARACTER_WIDTH) + 2 * PADDING;

/** A block is hot if it ran more often than the entry, and at least this share as often as the hottest. */
const HOT_SHARE = 0.5;

/** A long block keeps its last instruction, which explains its edges. */
function linesOf(rows) {
  const lines = rows
    .map((row) => row.brief ?? row.text)
    .map((text) => (text.length > MAX_COLUMNS ? `${text.slice(0, MAX_COLUMNS - 1)}…` : text));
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

/** Short jumps take the inner lanes. Jumps share a stretch of a lane only if they are alike and have one target. */
function routeJumps(jumps, blocks, side, outwards) {
  const span = (jump) => Math.abs(jump.to - jump.from);
  const lanes = [];
  return jumps
    .sort((a, b) => span(a) - span(b))
    .map(({ from, to, kind }) => {
      const [leaves, arrives] = [blocks[from].bottom - PADDING - 3, blocks[to].top + PADDING + 3];
      const route = { to, kind, top: Math.min(leaves, arrives), bottom: Math.max(leaves, arrives) };
      const isClearOf = (other) =>
        other.bottom < route.top || route.bottom < other.top || (other.to === to && other.kind === kind);
      const lane = lanes.find((routes) => routes.every(isClearOf)) ?? lanes[lanes.push([]) - 1];
      lane.push(route);
      const x = side + outwards * (GAP + LANE_WIDTH * lanes.indexOf(lane));
      return { kind, x, points: [side, leaves, x, leaves, x, arrives, side, arrives] };
    });
}

/** An edge to the next block goes straight down, other forward ones on the right, and backward ones on the left. */
function routeEdges(edges, blocks) {
  const x = WIDTH / 2;
  const steps = edges.filter(({ from, to }) => to === from + 1);
  const forward = edges.filter(({ from, to }) => to > from + 1);
  const backward = edges.filter(({ from, to }) => to <= from);
  return [
    ...steps.map(({ from, to, kind }) => ({ kind, x, points: [x, blocks[from].bottom, x, blocks[to].top] })),
    ...routeJumps(forward, blocks, WIDTH, 1),
    ...routeJumps(backward, blocks, 0, -1),
  ];
}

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
  if (!graph) {
    byId("graph-note").textContent = "This graph is too large to draw here. unstack translate --dot writes it.";
    byId("graph").replaceChildren();
    return [];
  }
  byId("graph-note").textContent =
    "The more often a block ran, the warmer its colour. Jumps back are on the left. " +
    "Blue edges are branches taken; dashed ones lead to handlers.";
  const blocks = placeBlocks(graph.bounds, registers);
  const hottest = Math.max(...blocks.map((block) => block.count ?? 0));
  const entries = Math.min(graph.entries, hottest);
  const drawn = blocks.map((block) => ({ node: drawBlock(block, entries, hottest), rows: block.rows }));
  const routes = routeEdges(graph.edges, blocks);
  const edges = routes.map(({ kind, points }) =>
    svg("polyline", { class: `edge ${kind}`, points: points.join(" "), "marker-end": "url(#arrow)" }),
  );
  const left = Math.min(0, ...routes.map(({ x }) => x)) - PADDING;
  const width = Math.max(WIDTH, ...routes.map(({ x }) => x)) + PADDING - left;
  const height = blocks.at(-1).bottom + PADDING;
  const size = { class: "graph", width, height, viewBox: `${left} 0 ${width} ${height}` };
  byId("graph").replaceChildren(svg("svg", size, arrowhead(), ...edges, ...drawn.map((block) => block.node)));
  return drawn;
}

// Draws a control-flow graph. The report holds its layout; GraphLayout.java sizes the blocks for this type.
import { byId, number, svg } from "report/dom.js";

const LINE_HEIGHT = 15;
const PADDING = 8;

/** A block is hot if it ran more often than the entry, and at least this share as often as the hottest. */
const HOT_SHARE = 0.5;

function drawBlock(block, entries, hottest) {
  const isHot = block.count > entries && block.count >= HOT_SHARE * hottest;
  const times = block.count === 0 ? " · never ran" : ` · ×${number(block.count ?? 0)}`;
  const isCounted = hottest > 0;
  const runs = isCounted ? times : "";
  const lines = [`@${block.start}${runs}${isHot ? " · hot" : ""}`, ...block.lines];
  const node = svg(
    "g",
    { class: "block", transform: `translate(${block.x} ${block.y})` },
    svg("rect", { width: block.width, height: block.height, rx: 6 }),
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
    "The more often a block ran, the warmer its colour. Blue edges are branches taken; dashed ones lead to handlers.";
  const hottest = Math.max(...graph.blocks.map((block) => block.count ?? 0));
  const entries = Math.min(graph.entries, hottest);
  const blocks = graph.blocks.map((block) => ({
    node: drawBlock(block, entries, hottest),
    rows: registers.slice(block.start, block.end),
  }));
  const edges = graph.edges.map(({ kind, points }) =>
    svg("polyline", { class: `edge ${kind}`, points: points.join(" "), "marker-end": "url(#arrow)" }),
  );
  const size = { class: "graph", width: graph.width, height: graph.height };
  byId("graph").replaceChildren(svg("svg", size, arrowhead(), ...edges, ...blocks.map((block) => block.node)));
  return blocks;
}

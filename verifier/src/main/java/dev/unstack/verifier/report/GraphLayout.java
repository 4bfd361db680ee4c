package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.report.ReportData.Arrow;
import dev.unstack.verifier.report.ReportData.Box;
import dev.unstack.verifier.report.ReportData.Graph;
import dev.unstack.verifier.report.ReportData.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.jspecify.annotations.Nullable;

/** Lays out the control-flow graph of register code in layers, with the Eclipse Layout Kernel. */
final class GraphLayout {
    /** A larger graph is too much to read, and slow to lay out. */
    private static final int MAX_BLOCKS = 120;

    private static final int MAX_EDGES = 240;
    private static final int MAX_LINES = 7;
    private static final int MAX_COLUMNS = 40;

    // The measures of the type that graph.js writes in, in pixels, and the room for its heading, in characters.
    private static final double CHARACTER_WIDTH = 6.7;
    private static final int LINE_HEIGHT = 15;
    private static final int PADDING = 8;
    private static final int HEADING_COLUMNS = 26;

    private final CodeListing code;
    private final List<Row> rows;
    private final ElkNode graph = ElkGraphUtil.createGraph();
    private final NavigableMap<Integer, ElkNode> nodeByStart = new TreeMap<>();
    private final Map<ElkEdge, String> edgeKinds = new LinkedHashMap<>();

    private GraphLayout(CodeListing code, List<Row> rows) {
        this.code = code;
        this.rows = rows;
    }

    /** The graph of code whose instructions are listed in {@code rows}, or null if it is too large. */
    static @Nullable Graph of(CodeListing code, List<Row> rows, long entries) {
        // Its first use registers the options of the algorithm.
        LayoutMetaDataService.getInstance();
        return new GraphLayout(code, rows).layOut(entries);
    }

    private @Nullable Graph layOut(long entries) {
        NavigableSet<Integer> starts = blockStarts();
        if (starts.size() > MAX_BLOCKS) {
            return null;
        }
        starts.forEach(start -> nodeByStart.put(start, ElkGraphUtil.createNode(graph)));
        nodeByStart.forEach((start, node) -> {
            List<String> lines = linesOf(start);
            int columns = lines.stream().mapToInt(String::length).reduce(HEADING_COLUMNS, Math::max);
            node.setDimensions(
                    Math.ceil(columns * CHARACTER_WIDTH) + 2 * PADDING, (lines.size() + 1) * LINE_HEIGHT + PADDING + 2);
            addEdgesFrom(start);
        });
        if (edgeKinds.size() > MAX_EDGES) {
            return null;
        }
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 26.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        graph.setProperty(LayeredOptions.THOROUGHNESS, 2);
        new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor());
        return new Graph((int) graph.getWidth(), (int) graph.getHeight(), entries, boxes(), arrows());
    }

    private NavigableSet<Integer> blockStarts() {
        NavigableSet<Integer> starts = new TreeSet<>(List.of(0));
        for (int index = 0; index < code.lines().size(); index++) {
            CodeListing.Line instruction = code.lines().get(index);
            if (instruction.endsBlock()) {
                starts.add(index + 1);
                starts.addAll(instruction.targets());
            }
        }
        code.handlers().forEach(handler -> starts.add(handler.target()));
        return starts.headSet(code.lines().size(), false);
    }

    private int endOf(int start) {
        return Objects.requireNonNullElse(
                nodeByStart.higherKey(start), code.lines().size());
    }

    private void addEdgesFrom(int start) {
        int end = endOf(start);
        CodeListing.Line last = code.lines().get(end - 1);
        Map<Integer, String> kindByTarget = new LinkedHashMap<>();
        if (last.fallsThrough()) {
            kindByTarget.put(end, "plain");
        }
        last.targets().forEach(target -> kindByTarget.put(target, last.fallsThrough() ? "taken" : "plain"));
        for (CodeListing.Handler handler : code.handlers()) {
            if (handler.start() < end && start < handler.end()) {
                kindByTarget.putIfAbsent(handler.target(), "handler");
            }
        }
        kindByTarget.forEach((target, kind) ->
                edgeKinds.put(ElkGraphUtil.createSimpleEdge(nodeByStart.get(start), nodeByStart.get(target)), kind));
    }

    /** A long block keeps its last instruction, which explains its edges. */
    private List<String> linesOf(int start) {
        List<String> lines = new ArrayList<>();
        for (Row row : rows.subList(start, endOf(start))) {
            String text = Objects.requireNonNullElse(row.brief(), row.text());
            lines.add(text.length() > MAX_COLUMNS ? text.substring(0, MAX_COLUMNS - 1) + "…" : text);
        }
        if (lines.size() > MAX_LINES) {
            List<String> middle = lines.subList(MAX_LINES - 2, lines.size() - 1);
            String remark = "… " + middle.size() + " more";
            middle.clear();
            middle.add(remark);
        }
        return lines;
    }

    private List<Box> boxes() {
        List<Box> boxes = new ArrayList<>();
        nodeByStart.forEach((start, node) -> boxes.add(new Box(
                start,
                endOf(start),
                linesOf(start),
                rows.get(start).count(),
                (int) node.getX(),
                (int) node.getY(),
                (int) node.getWidth(),
                (int) node.getHeight())));
        return boxes;
    }

    private List<Arrow> arrows() {
        List<Arrow> arrows = new ArrayList<>();
        edgeKinds.forEach((edge, kind) -> {
            List<Integer> points = new ArrayList<>();
            for (KVector point : ElkUtil.createVectorChain(edge.getSections().get(0))) {
                points.addAll(List.of((int) point.x, (int) point.y));
            }
            arrows.add(new Arrow(kind, points));
        });
        return arrows;
    }
}

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * A step of the build that gives a dispatch loop its superinstructions, as vmgen does (Ertl and others, 2002). It reads
 * {@code XLoop}, in which each opcode has one case, and {@code opcodes.txt}, and writes three classes:
 *
 * <ul>
 *   <li>{@code Quick} numbers the opcodes, the most frequent first.
 *   <li>{@code FusedXLoop} has one more case for each superinstruction, made of the cases of its parts.
 *   <li>{@code SearchingXLoop} is the same for HotSpot's first compiler, which has no jump tables and would test the
 *       cases one by one. It finds its case by a binary search that favours the frequent ones.
 * </ul>
 */
final class FuseLoop {
    private static final String NOTICE = "// Written by config/FuseLoop.java. Edit the loop, or opcodes.txt.\n";
    private static final int SWITCH_INDENT = 16;

    /** The opcodes that all engines share, in the order of their numbers. */
    private static final List<String> PROBES =
            List.of("Operation.COUNT", "Operation.COUNTDOWN", "Operation.HOOK", "Operation.CHARGE");

    /** What the loop does for some opcodes whose numbers follow one another. */
    private record Case(List<String> opcodes, String body) {}

    private final String name;
    private final String source;
    private final String packageName;
    private final int switchStart;
    private final int switchEnd;

    /** The switch of the dispatch loop, and what the loop does after each case. */
    private SwitchTree dispatch;

    private List<? extends StatementTree> betweenCases;

    private final List<List<String>> superinstructions = new ArrayList<>();

    /** The engine's own cases, in the order of their opcodes. */
    private final Set<Case> cases = new LinkedHashSet<>();

    /** The arguments are a module's {@code src/main}, and the folder to write to. */
    public static void main(String[] arguments) throws IOException {
        Path main = Path.of(arguments[0]);
        FuseLoop loop;
        try (Stream<Path> files = Files.walk(main)) {
            loop = new FuseLoop(files.filter(file -> file.getFileName().toString().matches("(Stack|Register)Loop.java"))
                    .findFirst()
                    .orElseThrow());
        }
        for (String line : Files.readAllLines(main.resolve("opcodes.txt"))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                loop.add(List.of(line.strip().split(" +")));
            }
        }
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        update(folder.resolve("Quick.java"), loop.constants());
        update(folder.resolve("Fused" + loop.name + ".java"), loop.fused());
        update(folder.resolve("Searching" + loop.name + ".java"), loop.searching());
    }

    /** An untouched file spares the module a compilation. */
    private static void update(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(NOTICE + text)) {
            Files.writeString(file, NOTICE + text);
        }
    }

    private FuseLoop(Path file) throws IOException {
        name = file.getFileName().toString().replace(".java", "");
        source = Files.readString(file);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var task = (JavacTask) javac.getTask(null, files, null, null, null, files.getJavaFileObjects(file));
        CompilationUnitTree unit = task.parse().iterator().next();
        packageName = unit.getPackageName().toString();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitForLoop(ForLoopTree loop, Void nothing) {
                List<? extends StatementTree> body = ((BlockTree) loop.getStatement()).getStatements();
                for (int i = 0; i < body.size(); i++) {
                    if (body.get(i) instanceof SwitchTree found) {
                        dispatch = found;
                        betweenCases = body.subList(i + 1, body.size());
                    }
                }
                return null;
            }
        }.scan(unit, null);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        switchStart = (int) positions.getStartPosition(unit, dispatch);
        switchEnd = (int) positions.getEndPosition(unit, dispatch);
    }

    private void add(List<String> parts) {
        if (parts.size() == 1) {
            cases.add(caseFor(parts.get(0)));
        } else {
            superinstructions.add(parts);
            cases.add(new Case(List.of(constantFor(parts)), bodyOf(parts)));
        }
    }

    private static String constantFor(List<String> parts) {
        return String.join("_THEN_", parts);
    }

    /** An opcode with no case of its own takes the default, which leaves the loop. */
    private Case caseFor(String opcode) {
        List<String> opcodes = labelsOf(treeFor(opcode));
        return new Case(opcodes.isEmpty() ? List.of(opcode) : opcodes, statementsOf(treeFor(opcode)));
    }

    private CaseTree treeFor(String opcode) {
        return dispatch.getCases().stream()
                .filter(tree -> labelsOf(tree).contains(opcode) || labelsOf(tree).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static List<String> labelsOf(CaseTree tree) {
        return tree.getExpressions().stream().map(Object::toString).toList();
    }

    private static String statementsOf(CaseTree tree) {
        return textOf(tree.getBody() instanceof BlockTree block ? block.getStatements() : List.of(tree.getBody()));
    }

    private static String textOf(List<? extends Tree> statements) {
        return statements.stream()
                .map(statement -> statement + (statement instanceof VariableTree ? ";\n" : "\n"))
                .collect(Collectors.joining());
    }

    private String bodyOf(List<String> parts) {
        var body = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (part.matches("(JUMP|INVOKE|RETURN).*") || (part.startsWith("IF_") && i < parts.size() - 1)) {
                throw new IllegalArgumentException(parts + ": " + part + " does not go on to the next instruction");
            } else if (!labelsOf(treeFor(part)).equals(List.of(part))) {
                throw new IllegalArgumentException("the dispatch loop has no case for " + part + " alone");
            }
            // The barrier with which a case starts keeps it apart from other cases. Within one, it is not needed.
            String statements = statementsOf(treeFor(part));
            body.append(i == 0 ? statements : textOf(betweenCases) + withoutBarriers(statements));
        }
        return body.toString();
    }

    private static String withoutBarriers(String statements) {
        return statements
                .replaceAll(" *(op.fetch\\(\\)|sp = fetch\\(op, sp\\));\n", "")
                .replace("op.fetch()", "op")
                .replace("fetch(op, sp)", "sp");
    }

    private String constants() {
        var constants = new StringBuilder();
        int number = 0;
        for (Case next : cases) {
            for (String opcode : next.opcodes) {
                constants.append("    static final int %s = FIRST + %s;\n".formatted(opcode, number++));
            }
        }
        return """
                package %s;

                /** The opcodes of {@link %s}. They are ints, since a switch on an enum costs two more loads. */
                final class Quick {
                    private static final int FIRST = dev.unstack.regvm.execute.Operation.FIRST_ENGINE_OPCODE;

                %s
                    static final int FIRST_UNUSED = FIRST + %s;

                    private Quick() {}
                }
                """.formatted(packageName, name, constants, number);
    }

    private String fused() {
        var added = new StringBuilder();
        var table = new StringBuilder();
        for (List<String> parts : superinstructions) {
            added.append("case %s -> {\n%s}\n".formatted(constantFor(parts), bodyOf(parts).indent(4)));
            table.append("        {%s, %s},\n".formatted(constantFor(parts), String.join(", ", parts)));
        }
        int firstCase = source.indexOf('\n', switchStart) + 1;
        String type = "dev.unstack.regvm.execute.Superinstructions";
        return source.substring(0, firstCase).replace(name, "Fused" + name)
                + added.toString().indent(SWITCH_INDENT + 4)
                + source.substring(firstCase, source.lastIndexOf('}'))
                + "\n    static final %s SUPERINSTRUCTIONS = new %s(FIRST_UNUSED, new int[][] {\n%s    });\n}\n"
                        .formatted(type, type, table);
    }

    /** The barriers and the loop's test for null serve the optimising compiler alone. The class ends with the loop. */
    private String searching() {
        List<Case> all = new ArrayList<>();
        all.add(caseFor("Operation.GENERAL"));
        PROBES.forEach(probe -> all.add(caseFor(probe)));
        all.addAll(cases);
        return source.substring(0, switchStart)
                        .replace(name, "Searching" + name)
                        .replace("Checks.nonNull(op); ; Checks.nonNull(op)", "; ; ")
                + withoutBarriers(search(all, 0, all.size())).indent(SWITCH_INDENT).strip()
                + source.substring(switchEnd, source.indexOf("\n    }\n", switchEnd))
                + "\n    }\n}\n";
    }

    /** Splits where the two sides are about as frequent, if frequency falls with rank as by Zipf's law. */
    private static String search(List<Case> all, int from, int to) {
        if (to - from == 1) {
            return all.get(from).body;
        }
        int split = Math.max((int) Math.sqrt((from + 4) * (to + 4)) - 4, from + 1);
        return "if (opcode < %s) {\n%s} else {\n%s}\n"
                .formatted(
                        all.get(split).opcodes.get(0),
                        search(all, from, split).indent(4),
                        search(all, split, to).indent(4));
    }
}

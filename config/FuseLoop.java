import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * A step of the build that gives a dispatch loop its superinstructions, as vmgen does (Ertl and others, 2002). From
 * {@code XLoop}, in which each opcode has one case, it writes {@code FusedXLoop}: the same text with one more case for
 * each superinstruction in {@code opcodes.txt}, made of the cases of its parts.
 *
 * <p>It also writes {@code Quick}, which numbers the opcodes in the order of that file. The order matters while the
 * loop warms up: HotSpot's first compiler has no jump tables, and tests the cases one by one, from the lowest.
 */
final class FuseLoop {
    private static final String NOTICE = "// Written by config/FuseLoop.java. Edit the loop, or opcodes.txt.\n";

    private final String source;
    private final String packageName;

    /** The switch of the dispatch loop, where its first case begins, and what the loop does after each case. */
    private SwitchTree dispatch;

    private int firstCase;
    private List<? extends StatementTree> betweenCases;

    /** The arguments are a module's {@code src/main}, and the folder to write to. */
    public static void main(String[] arguments) throws IOException {
        Path main = Path.of(arguments[0]);
        Path loop;
        try (Stream<Path> files = Files.walk(main)) {
            loop = files.filter(file -> file.getFileName().toString().matches("(Stack|Register)Loop\\.java"))
                    .findFirst()
                    .orElseThrow();
        }
        List<List<String>> opcodes = Files.readAllLines(main.resolve("opcodes.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.strip().split(" +")))
                .toList();
        String name = loop.getFileName().toString().replace(".java", "");
        var writer = new FuseLoop(loop);
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        update(folder.resolve("Quick.java"), writer.constants(name, opcodes));
        update(folder.resolve("Fused" + name + ".java"), writer.fused(name, opcodes));
    }

    /** An untouched file spares the module a compilation. */
    private static void update(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.writeString(file, text);
        }
    }

    private FuseLoop(Path file) throws IOException {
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
        firstCase = (int) Trees.instance(task)
                .getSourcePositions()
                .getStartPosition(unit, dispatch.getCases().get(0));
    }

    private static String constantFor(List<String> parts) {
        return String.join("_THEN_", parts);
    }

    private String constants(String name, List<List<String>> opcodes) {
        var constants = new StringBuilder();
        for (int i = 0; i < opcodes.size(); i++) {
            constants.append("    static final int %s = FIRST + %s;\n".formatted(constantFor(opcodes.get(i)), i));
        }
        return NOTICE + """
                package %s;

                /** The opcodes of {@link %s}. They are ints, since a switch on an enum costs two more loads. */
                final class Quick {
                    private static final int FIRST = dev.unstack.regvm.execute.Operation.FIRST_ENGINE_OPCODE;

                %s
                    static final int FIRST_UNUSED = FIRST + %s;

                    private Quick() {}
                }
                """.formatted(packageName, name, constants, opcodes.size());
    }

    private String fused(String name, List<List<String>> opcodes) {
        var cases = new StringBuilder();
        var table = new StringBuilder();
        for (List<String> parts : opcodes) {
            if (parts.size() > 1) {
                String body = String.join("\n    ", statementsOf(parts));
                cases.append("case %s -> {\n    %s\n}\n".formatted(constantFor(parts), body));
                table.append("        {%s, %s},\n".formatted(constantFor(parts), String.join(", ", parts)));
            }
        }
        String type = "dev.unstack.regvm.execute.Superinstructions";
        return NOTICE
                + source.substring(0, firstCase).replace(name, "Fused" + name)
                + cases.toString().indent(20).strip() + "\n" + " ".repeat(20)
                + source.substring(firstCase, source.lastIndexOf('}'))
                + "\n    static final %s SUPERINSTRUCTIONS = new %s(FIRST_UNUSED, new int[][] {\n%s    });\n}\n"
                        .formatted(type, type, table);
    }

    private List<String> statementsOf(List<String> parts) {
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (part.matches("(JUMP|INVOKE|RETURN).*") || (part.startsWith("IF_") && i < parts.size() - 1)) {
                throw new IllegalArgumentException(parts + ": " + part + " does not go on to the next instruction");
            }
            if (i > 0) {
                betweenCases.forEach(statement -> statements.add(statement.toString()));
            }
            for (StatementTree statement : caseOf(part)) {
                // The barrier with which a case starts keeps it apart from other cases. Within one, it is not needed.
                String text = statement.toString();
                statements.add(i == 0 ? text : text.replace("op.fetch()", "op").replace("fetch(op, sp)", "sp"));
            }
        }
        return statements;
    }

    private List<? extends StatementTree> caseOf(String opcode) {
        for (CaseTree candidate : dispatch.getCases()) {
            if (candidate.getExpressions().toString().equals(opcode)) {
                return candidate.getBody() instanceof BlockTree block
                        ? block.getStatements()
                        : List.of((StatementTree) candidate.getBody());
            }
        }
        throw new IllegalArgumentException("the dispatch loop has no case for " + opcode + " alone");
    }
}

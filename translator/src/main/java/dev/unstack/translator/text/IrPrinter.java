package dev.unstack.translator.text;

import dev.unstack.translator.analysis.Dataflow;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes IR as text. The same IR always gives the same text. */
public final class IrPrinter {
    private static final int MARGIN_COLUMN = 48;

    /**
     * One line of a function's body, for a tool that lays the text out itself.
     *
     * @param text the line, without its origin
     * @param block the block that it belongs to
     * @param origin where its instruction or handler came from; null for the block's label
     */
    public record Line(String text, Block block, @Nullable Origin origin) {}

    private IrPrinter() {}

    /** {@return a whole document with just this function in it, which the parser reads back} */
    public static String print(Function function) {
        return version() + classHeader(function.method().owner()) + "\n" + method(function, true);
    }

    /**
     * {@return a whole document with the classes of a program, their fields and their methods}
     * A method that needs a body and has none in the program is left out.
     */
    public static String print(Program program) {
        StringBuilder text = new StringBuilder(version());
        for (ClassFile file : program.classes()) {
            text.append(classHeader(file));
            for (FieldInfo field : file.fields()) {
                text.append(field(field));
            }
            for (MethodInfo method : file.methods()) {
                Function body = program.body(method);
                if (body != null) {
                    text.append('\n').append(method(body, true));
                } else if (method.code() == null) {
                    text.append('\n').append(methodHeader(method)).append('\n');
                }
            }
        }
        return text.toString();
    }

    /** {@return one method as it stands in a document, with or without the origin of each instruction} */
    public static String method(Function function, boolean showsOrigins) {
        List<Line> lines = lines(function);
        return method(
                function,
                lines,
                lines.stream()
                        .map(line -> showsOrigins && line.origin() != null ? FunctionPrinter.origin(line.origin()) : "")
                        .toList());
    }

    /**
     * {@return one method with the facts of an analysis as comments} Beside a label stands what holds at the start of
     * the block, and beside an instruction what holds after it.
     */
    public static <F> String method(Function function, Dataflow<F> facts) {
        List<String> comments = new ArrayList<>();
        for (Block block : function.blocks()) {
            comments.add(comment(facts, facts.atStart(block)));
            block.handlers().forEach(edge -> comments.add(""));
            Map<Instruction, F> after = facts.afterEach(block);
            for (Instruction instruction : block.instructions()) {
                F fact = after.get(instruction);
                comments.add(fact == null ? "" : comment(facts, fact));
            }
        }
        return method(function, lines(function), comments);
    }

    private static <F> String comment(Dataflow<F> facts, F fact) {
        return "# " + facts.problem().describe(fact).replaceAll("\\R", " ");
    }

    private static String method(Function function, List<Line> lines, List<String> margin) {
        StringBuilder text = new StringBuilder(methodHeader(function.method())).append(" {\n");
        text.append(new FunctionPrinter(function).declarations());
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).text();
            text.append(line);
            if (!margin.get(i).isEmpty()) {
                text.append(" ".repeat(Math.max(2, MARGIN_COLUMN - line.length())));
                text.append(margin.get(i));
            }
            text.append('\n');
        }
        return text.append("}\n").toString();
    }

    /** {@return the lines of a function's blocks, in layout order} */
    public static List<Line> lines(Function function) {
        return new FunctionPrinter(function).lines();
    }

    private static String version() {
        return Syntax.MAGIC + " " + Syntax.VERSION + "\n";
    }

    private static String classHeader(ClassFile file) {
        String superName = file.superName();
        boolean isPlain = superName == null || superName.equals("java/lang/Object");
        StringJoiner interfaces = new StringJoiner(", ", " implements ", "").setEmptyValue("");
        for (String name : file.interfaces()) {
            interfaces.add(Syntax.name(name));
        }
        return "\nclass " + Syntax.flags(file.access(), Syntax.CLASS_FLAGS) + Syntax.name(file.name())
                + (superName == null || isPlain ? "" : " extends " + Syntax.name(superName)) + interfaces + "\n";
    }

    private static String field(FieldInfo field) {
        String value = field.constantValue() == null ? "" : " = " + SymbolText.constant(field.constantValue());
        return "field " + Syntax.flags(field.access(), Syntax.FIELD_FLAGS)
                + SymbolText.nameAndType(field.name(), field.descriptor()) + value + "\n";
    }

    private static String methodHeader(MethodInfo method) {
        return "method " + Syntax.flags(method.access(), Syntax.METHOD_FLAGS)
                + SymbolText.nameAndType(method.name(), method.descriptor());
    }
}

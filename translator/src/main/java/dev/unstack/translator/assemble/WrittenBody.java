package dev.unstack.translator.assemble;

import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ssa.SsaConstruction;
import dev.unstack.translator.text.IrParser;
import dev.unstack.translator.text.IrPrinter;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One function on its way into a class file. It gives the register code to assemble, and then its own text with each
 * instruction's origin at the bytecode that it became. Messages, call sites and profiles go by those origins.
 */
final class WrittenBody {
    private final MethodInfo method;

    /** The function's text, with the index of each line as its offset. */
    private final String numbered;

    private final int lineCount;
    private final RegisterCode code;

    WrittenBody(Function function, ClassHierarchy hierarchy) {
        SsaConstruction.run(function);
        IrChecker.check(function);
        method = function.method();
        List<IrPrinter.Line> lines = IrPrinter.lines(function);
        lineCount = lines.size();
        numbered =
                text(lines, (index, origin) -> origin(index, outermost(origin).line()));
        code = new Translator(TranslationOptions.at(Level.O1), hierarchy)
                .generate(IrParser.parseBody(method, numbered));
    }

    RegisterCode code() {
        return code;
    }

    /**
     * The text to keep in the class file.
     *
     * @param assembled the method as it was assembled
     * @param marked the same bytecode, with the index of each register instruction as the line of its operation
     */
    String text(MethodInfo assembled, Bytecode marked) {
        int[] offsets = offsets(marked);
        Function function = IrParser.parseBody(method, numbered);
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                int offset = offsets[instruction.origin().offset()];
                if (offset >= 0) {
                    adoptPoolEntry(instruction, assembled, offset);
                }
            }
        }
        // A line that needs no instruction, such as a jump to the next block, takes the offset of the next.
        for (int line = lineCount - 1; line >= 0; line--) {
            if (offsets[line] < 0) {
                offsets[line] = line + 1 < lineCount ? offsets[line + 1] : 0;
            }
        }
        Bytecode bytecode = assembled.requireCode();
        return text(
                IrPrinter.lines(function), (index, origin) -> origin(offsets[index], bytecode.lineAt(offsets[index])));
    }

    /** The offset of each line, or -1 if it needs no instruction. */
    private int[] offsets(Bytecode marked) {
        int[] offsets = new int[lineCount];
        Arrays.fill(offsets, -1);
        int previous = -1;
        for (int offset = 0; offset < marked.length(); offset = marked.next(offset)) {
            int index = marked.lineAt(offset);
            if (index != previous) {
                // The moves and jumps that an edge needs share the origin of its branch.
                RegisterInstruction instruction = code.instructions().get(index);
                int line = instruction.origin().offset();
                if (offsets[line] < 0 || (instruction.opcode() != Opcode.MOVE && instruction.opcode() != Opcode.GOTO)) {
                    offsets[line] = offset;
                }
            }
            previous = index;
        }
        return offsets;
    }

    /** A dynamic constant is computed once for each pool entry, so the text must number it as the class file does. */
    private static void adoptPoolEntry(Instruction instruction, MethodInfo assembled, int offset) {
        if (instruction.opcode() != Opcode.LDC && instruction.opcode() != Opcode.INVOKEDYNAMIC) {
            return;
        }
        ConstantPool pool = assembled.owner().pool();
        int entry = assembled.requireCode().poolIndex(offset);
        Symbol symbol = instruction.opcode() == Opcode.LDC
                ? new Symbol.OfConstant(pool.constant(entry))
                : new Symbol.OfCallSite(pool.dynamicRef(entry));
        Instruction adopted = instruction
                .block()
                .function()
                .newInstruction(instruction.opcode(), symbol, instruction.origin(), instruction.operands());
        adopted.moveBefore(instruction);
        instruction.replaceWith(adopted);
    }

    private static String text(List<IrPrinter.Line> lines, BiFunction<Integer, Origin, String> origins) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < lines.size(); index++) {
            IrPrinter.Line line = lines.get(index);
            text.append(line.text().strip());
            text.append(line.origin() == null ? "" : origins.apply(index, line.origin()))
                    .append('\n');
        }
        return text.append("}\n").toString();
    }

    private static String origin(int offset, int line) {
        return " @" + offset + (line < 0 ? "" : ":" + line);
    }

    private static Origin outermost(Origin innermost) {
        Origin origin = innermost;
        while (origin.caller() != null) {
            origin = origin.caller();
        }
        return origin;
    }
}

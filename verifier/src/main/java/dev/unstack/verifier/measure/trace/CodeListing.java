package dev.unstack.verifier.measure.trace;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.stackcode.Source;
import dev.unstack.translator.stackcode.StackCode;
import dev.unstack.translator.stackcode.StackOpcodes;
import dev.unstack.translator.stackcode.StackText;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method's translated code as plain data, which can leave the process that ran it. Translating the method again need
 * not give the same code, since passes make use of what the VM has loaded and initialised by then.
 */
public record CodeListing(MethodId method, List<Line> lines, List<Handler> handlers) {
    private static final int MAX_METHODS = 500;

    /**
     * An instruction, the indexes that it may jump to, and how often it ran if that is known.
     *
     * @param keys for a switch in register code, the key of each target but the last, which is the default
     */
    public record Line(
            String text,
            Position position,
            @Nullable Long count,
            boolean endsBlock,
            boolean fallsThrough,
            List<Integer> targets,
            List<Integer> keys) {}

    /** An exception handler for the instructions from {@code start} up to {@code end}. */
    public record Handler(String text, String caught, int start, int end, int target) {}

    /** The place in a method's own bytecode that an instruction stems from: the call, if it is inlined. */
    public record Position(
            int offset, @Nullable Integer line, @Nullable String inlinedFrom) {
        public static Position of(Origin origin) {
            Origin outermost = origin;
            while (outermost.caller() != null) {
                outermost = outermost.caller();
            }
            String inlinedFrom = origin.caller() == null
                    ? null
                    : MethodId.of(origin.method()).toString();
            return new Position(outermost.offset(), outermost.line() < 0 ? null : outermost.line(), inlinedFrom);
        }
    }

    /** The methods that did most work on a register VM that has counted. */
    public static List<CodeListing> busiestOf(VirtualMachine vm) {
        record Work(RegisterMethod code, long instructions) {}
        return vm.executions().stream()
                .map(code -> new Work((RegisterMethod) code, instructionsRunIn(code)))
                .sorted(Comparator.comparingLong(Work::instructions).reversed())
                .limit(MAX_METHODS)
                .map(Work::code)
                .map(code -> of(MethodId.of(code.method.info()), code.registerCode(), code::timesExecuted))
                .toList();
    }

    private static long instructionsRunIn(Code code) {
        return IntStream.range(0, code.instructionCount())
                .mapToLong(code::timesExecuted)
                .sum();
    }

    /** Code that has not run. */
    public static CodeListing uncounted(MethodId method, RegisterCode code) {
        return of(method, code, index -> null);
    }

    /** Stack code that has not run. */
    public static CodeListing uncounted(StackCode code) {
        List<Line> lines = IntStream.range(0, code.size())
                .mapToObj(index -> new Line(
                        StackText.of(code.instruction(index)),
                        Position.of(originOf(code.source(index))),
                        null,
                        StackOpcodes.transfersControl(code.opcode(index)),
                        RawOpcodes.fallsThrough(code.opcode(index)),
                        code.targets(index),
                        List.of()))
                .toList();
        List<Handler> handlers = code.handlers().stream()
                .map(handler -> new Handler(
                        StackText.of(handler),
                        Objects.requireNonNullElse(handler.catchType(), "any"),
                        handler.start(),
                        handler.end(),
                        handler.target()))
                .toList();
        return new CodeListing(MethodId.of(code.method()), lines, handlers);
    }

    private static Origin originOf(Source source) {
        Source caller = source.caller();
        return new Origin(source.method(), source.offset(), source.line(), caller == null ? null : originOf(caller));
    }

    private static CodeListing of(MethodId method, RegisterCode code, IntFunction<@Nullable Long> counts) {
        List<Line> lines = IntStream.range(0, code.instructions().size())
                .mapToObj(index -> line(code, index, counts.apply(index)))
                .toList();
        List<Handler> handlers = code.handlers().stream()
                .map(handler -> new Handler(
                        RegisterText.of(code, handler),
                        RegisterText.caught(handler),
                        handler.start(),
                        handler.end(),
                        handler.target()))
                .toList();
        return new CodeListing(method, lines, handlers);
    }

    private static Line line(RegisterCode code, int index, @Nullable Long count) {
        RegisterInstruction instruction = code.instructions().get(index);
        return new Line(
                RegisterText.of(code, index),
                Position.of(instruction.origin()),
                count,
                instruction.opcode().isTerminator(),
                instruction.fallsThrough(),
                IntStream.range(0, instruction.targetCount())
                        .map(instruction::target)
                        .boxed()
                        .toList(),
                instruction.symbol() instanceof Symbol.Cases cases
                        ? IntStream.range(0, cases.size()).mapToObj(cases::key).toList()
                        : List.of());
    }
}

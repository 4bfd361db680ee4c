package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves that register code computes what its function does, whoever allocated the registers. The idea is that of
 * regalloc2's checker: run the code on symbols, tracking which variables each register holds, and see that every
 * operation reads the variables that the function gives it.
 *
 * <p>Moves and jumps are free to differ. All other instructions, the <em>operations</em>, must come in the same order
 * on every path. So the checker goes from one operation to the next, through the code's moves first and then through
 * the function's, and joins paths only where they reach the same operation.
 */
public final class ReadChecker {
    /** An operation of the function, and what the registers hold on all paths so far to its place in the code. */
    private record Arrival(Instruction operation, Contents contents) {}

    private final RegisterCode code;
    private final Function function;
    private final @Nullable Arrival[] arrivals;
    private final BitSet pending = new BitSet();

    // Paths can only join where the code is entered other than by falling through.
    private final BitSet joins = new BitSet();

    // What registers hold only shrinks, so a read that is wrong once stays so. The earliest is reported.
    private int faultIndex = Integer.MAX_VALUE;
    private String fault = "";

    private ReadChecker(RegisterCode code, Function function) {
        this.code = code;
        this.function = function;
        arrivals = new Arrival[code.instructions().size()];
        for (RegisterInstruction instruction : code.instructions()) {
            for (int target : instruction.targets) {
                joins.set(target);
            }
        }
        for (RegisterHandler handler : code.handlers()) {
            joins.set(handler.target());
        }
    }

    /**
     * Checks code that stays within its frame against the function that it was made from.
     *
     * @throws InvalidCodeException that names the first wrong read
     */
    public static void check(RegisterCode code, Function function) {
        new ReadChecker(code, function).run();
    }

    private void run() {
        Contents atEntry = new Contents(code.registerCount());
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            atEntry.set(slot, parameter);
            slot += parameter.type().slots();
        }
        joins.set(0);
        advance(0, first(function.entry()), atEntry);
        // Sweeping the code from start to end settles in few rounds.
        for (int index = 0; !pending.isEmpty(); index++) {
            index = pending.nextSetBit(index) < 0 ? pending.nextSetBit(0) : pending.nextSetBit(index);
            pending.clear(index);
            Arrival arrival = Objects.requireNonNull(arrivals[index]);
            boolean isKept = joins.get(index);
            arrivals[index] = isKept ? arrival : null;
            execute(index, arrival.operation, isKept ? new Contents(arrival.contents) : arrival.contents);
        }
        if (!fault.isEmpty()) {
            throw new InvalidCodeException(code, faultIndex, fault);
        }
    }

    private void execute(int index, Instruction operation, Contents contents) {
        RegisterInstruction instruction = code.instructions().get(index);
        Opcode expected = instruction.isInverted() && operation.opcode().isConditional()
                ? operation.opcode().negated()
                : operation.opcode();
        if (instruction.opcode() != expected
                || !instruction.symbol().equals(operation.symbol())
                || instruction.operandCount() != operation.operandCount()) {
            report(index, "the function has " + operation.opcode().mnemonic() + " here, in " + operation.block());
            return;
        }
        checkReads(index, operation, contents);
        if (operation.canThrow()) {
            enterHandlers(index, operation.block(), contents);
        }
        if (!operation.opcode().isTerminator()) {
            Register result = instruction.result();
            if (result != null) {
                contents.set(result.number(), operation);
            }
            advance(index + 1, Objects.requireNonNull(operation.next()), contents);
            return;
        }
        List<Edge> edges = operation.block().successors();
        for (int i = 0; i < edges.size(); i++) {
            int way = instruction.isInverted() ? 1 - i : i;
            int target = way < instruction.targetCount() ? instruction.target(way) : index + 1;
            take(edges.get(i), target, new Contents(contents));
        }
    }

    private void checkReads(int index, Instruction operation, Contents contents) {
        RegisterInstruction instruction = code.instructions().get(index);
        for (int i = 0; i < operation.operandCount(); i++) {
            Operand read = instruction.operand(i);
            if (!contents.holds(read, original(operation.operand(i)))) {
                String place = read instanceof Register register ? code.nameOf(register.number()) : read.toString();
                Value[] held = contents.of(read);
                report(
                        index,
                        place + " should hold " + original(operation.operand(i)) + ", but holds "
                                + (held.length == 0 ? "no one value on all paths" : held[0]));
            }
        }
    }

    private void enterHandlers(int index, Block block, Contents contents) {
        int count = 0;
        for (RegisterHandler handler : code.handlers()) {
            if (handler.start() <= index
                    && index < handler.end()
                    && count++ < block.handlers().size()) {
                Edge edge = block.handlers().get(count - 1);
                if (!Objects.equals(
                        handler.catchType(),
                        Objects.requireNonNull(edge.catches()).className())) {
                    report(index, "its handlers catch other classes than those of " + block);
                }
                // The catch's last value may be an argument, so until that is read the terminator stands for this one.
                Contents landed = new Contents(contents);
                landed.set(handler.register(), block.terminator());
                take(edge, handler.target(), landed);
            }
        }
        if (count != block.handlers().size()) {
            report(
                    index,
                    "it has " + count + " handlers, and " + block + " has "
                            + block.handlers().size());
        }
    }

    private void take(Edge edge, int target, Contents contents) {
        int index = skipMoves(target, contents);
        Instruction next = enter(edge, contents);
        if (edge.isHandler()) {
            contents.assign(List.of(next), edge.source().terminator());
            contents.assign(List.of(edge.source().terminator()));
            next = Objects.requireNonNull(next.next());
        }
        arrive(index, skipMoves(next, contents), contents);
    }

    private void advance(int start, Instruction next, Contents contents) {
        int index = skipMoves(start, contents);
        arrive(index, skipMoves(next, contents), contents);
    }

    /** Runs the code up to an operation. In a loop that has none, it stops somewhere. */
    private int skipMoves(int start, Contents contents) {
        int index = start;
        boolean hasJoined = false;
        for (int steps = 0; steps < arrivals.length; steps++) {
            RegisterInstruction instruction = code.instructions().get(index);
            hasJoined |= joins.get(index);
            if (instruction.opcode() == Opcode.MOVE) {
                contents.set(
                        Objects.requireNonNull(instruction.result()).number(), contents.of(instruction.operand(0)));
                index++;
            } else if (instruction.opcode() == Opcode.GOTO) {
                index = instruction.target(0);
            } else {
                break;
            }
        }
        joins.set(index, hasJoined);
        return index;
    }

    /** Runs the function up to an operation, or returns null in a loop that has none. */
    private @Nullable Instruction skipMoves(Instruction start, Contents contents) {
        Instruction at = start;
        for (int jumps = 0; jumps <= function.blockLimit(); ) {
            if (at.opcode() == Opcode.MOVE) {

                at = Objects.requireNonNull(at.next());
            } else if (at.opcode() == Opcode.GOTO) {
                at = enter(at.block().successors().get(0), contents);
                jumps++;
            } else {
                return at;
            }
        }
        return null;
    }

    private static Instruction enter(Edge edge, Contents contents) {
        if (edge.argumentCount() > 0) {
            Value[] arguments = edge.arguments();
            Arrays.setAll(arguments, i -> original(arguments[i]));
            contents.assign(edge.target().parameters(), arguments);
        }
        return first(edge.target());
    }

    private void arrive(int index, @Nullable Instruction operation, Contents contents) {
        Arrival known = arrivals[index];
        Opcode opcode = code.instructions().get(index).opcode();
        if (operation == null) {
            if (opcode != Opcode.MOVE && opcode != Opcode.GOTO) {
                report(index, "the function loops for ever before it gets here");
            }
        } else if (known == null) {
            arrivals[index] = new Arrival(operation, contents);
            pending.set(index);
        } else if (!known.operation.equals(operation)) {
            report(
                    index,
                    "it is reached in place of operations of both " + known.operation.block() + " and "
                            + operation.block());
        } else if (known.contents.meet(contents)) {
            pending.set(index);
        }
    }

    private void report(int index, String what) {
        if (index < faultIndex) {
            faultIndex = index;
            fault = what;
        }
    }

    /** In SSA form, a copy equals its original wherever it is used. So only originals need to be followed. */
    private static Value original(Value value) {
        Value source = value;
        while (source instanceof Instruction copy && copy.opcode() == Opcode.MOVE) {
            source = copy.operand(0);
        }
        return source;
    }

    private static Instruction first(Block block) {
        return Objects.requireNonNull(block.first());
    }
}

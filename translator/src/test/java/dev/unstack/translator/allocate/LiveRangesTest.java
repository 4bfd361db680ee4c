package dev.unstack.translator.allocate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.analysis.Liveness;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.BitSet;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The liveness that is taught is the simple one. These hold the two faster ones of the product to it. */
class LiveRangesTest {
    private static Function function(long seed) {
        Function function = Samples.translator(Level.O1).lift(RandomBytecode.method(seed));
        function.removeIdleHandlers();
        function.pruneParameters();
        return function;
    }

    /** The taught analysis keeps what a handler needs to the end of the block, and the product to its last throw. */
    private static boolean isComparable(Instruction instruction) {
        Instruction later = instruction.next();
        while (later != null && !later.canThrow()) {
            later = later.next();
        }
        return instruction.hasResult()
                && instruction.opcode() != Opcode.CATCH
                && (later != null || instruction.block().handlers().isEmpty());
    }

    @Property(tries = 100, seed = "1")
    void theAllocatorsRangesAreTheTaughtLiveness(@ForAll long seed) {
        Function function = function(seed);
        LiveRanges ranges = new LiveRanges(function);
        Liveness liveness = Liveness.of(function);
        for (Block block : function.blocks()) {
            liveness.facts().afterEach(block).forEach((instruction, live) -> {
                if (isComparable(instruction)) {
                    int after = ranges.definitionOf(instruction) + 1;
                    assertThat(function.variables().stream()
                                    .filter(variable -> ranges.of(variable).overlaps(after, after + 1)))
                            .containsExactlyInAnyOrderElementsOf(liveness.variables(live));
                }
            });
        }
    }

    @Property(tries = 100, seed = "2")
    void theLiveRegistersHoldTheTaughtLiveVariables(@ForAll long seed) {
        Function function = function(seed);
        Allocator ownRegisters = (allocated, registers) -> Allocation.of(
                allocated,
                allocated.variables().stream().collect(Collectors.toMap(variable -> variable, Variable::id)));
        RegisterCode code = Samples.translator(Level.O1)
                .forMachine(Machine.withRegisters(10_000, ownRegisters))
                .generate(function);
        Liveness liveness = Liveness.of(function);
        for (int index = 0; index < code.instructions().size(); index++) {
            RegisterInstruction emitted = code.instructions().get(index);
            if (emitted.result() != null
                    && emitted.opcode() != Opcode.MOVE
                    && liveness.variables(only(emitted.result().number())).get(0) instanceof Instruction instruction
                    && isComparable(instruction)) {
                BitSet live = liveness.facts().afterEach(instruction.block()).get(instruction);
                assertThat(code.liveBefore(index + 1).stream().map(Operand.Register::number))
                        .containsExactlyElementsOf(live.stream().boxed().toList());
            }
        }
    }

    private static BitSet only(int id) {
        BitSet set = new BitSet();
        set.set(id);
        return set;
    }
}

package dev.unstack.translator.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ParallelCopyTest {
    private static final int REGISTERS = 8;

    private final ParallelCopy copy = new ParallelCopy(REGISTERS);

    /** Register {@code i} is to get the register that entry {@code i} names, or that number if it is negative. */
    private static List<Move> moves(List<Integer> sources) {
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            int source = sources.get(i);
            if (source != i) {
                moves.add(new Move(register(i), source < 0 ? new Immediate(Literal.ofInt(source)) : register(source)));
            }
        }
        return moves;
    }

    private static Register register(int number) {
        return new Register(number, ValueType.INT, null);
    }

    /** Each register starts with its own number. */
    private static List<Integer> execute(List<Move> moves) {
        List<Integer> frame =
                new ArrayList<>(IntStream.rangeClosed(0, REGISTERS).boxed().toList());
        for (Move move : moves) {
            int value = move.source() instanceof Register source
                    ? frame.get(source.number())
                    : ((Immediate) move.source()).literal().asInt();
            frame.set(move.destination().number(), value);
        }
        return frame.subList(0, REGISTERS);
    }

    @Property(seed = "1")
    void movesInSequenceActAsIfAtOnce(
            @ForAll @Size(REGISTERS) List<@IntRange(min = -1, max = REGISTERS - 1) Integer> sources,
            @ForAll long order) {
        List<Move> moves = moves(sources);
        Collections.shuffle(moves, new Random(order));

        List<Move> sequence = copy.sequence(moves);

        assertThat(execute(sequence)).isEqualTo(sources);
        assertThat(sequence).hasSizeLessThanOrEqualTo(moves.size() + moves.size() / 2);
    }

    @Test
    void aChainCostsNothingExtra() {
        assertThat(copy.sequence(moves(List.of(-1, 0, 1, 2)))).hasSize(4);
    }

    @Test
    void eachCycleCostsOneMove() {
        assertThat(copy.sequence(moves(List.of(1, 0, 3, 4, 2)))).hasSize(5 + 2);
    }
}

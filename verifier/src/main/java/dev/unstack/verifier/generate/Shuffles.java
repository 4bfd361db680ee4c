package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Pushes a few values, shuffles them with any form of {@code dup}, {@code pop} and {@code swap}, and uses them. */
final class Shuffles {
    /** An instruction that works on the {@code top} words of the stack and the {@code under} words below them. */
    private record Shuffle(int opcode, int top, int under) {}

    private static final MutableList<Shuffle> ALL = Lists.mutable
            .of(
                    new Shuffle(Opcodes.POP, 1, 0),
                    new Shuffle(Opcodes.POP2, 2, 0),
                    new Shuffle(Opcodes.SWAP, 1, 1),
                    new Shuffle(Opcodes.DUP, 1, 0),
                    new Shuffle(Opcodes.DUP_X1, 1, 1),
                    new Shuffle(Opcodes.DUP_X2, 1, 2),
                    new Shuffle(Opcodes.DUP2, 2, 0),
                    new Shuffle(Opcodes.DUP2_X1, 2, 1),
                    new Shuffle(Opcodes.DUP2_X2, 2, 2))
            .asUnmodifiable();

    private final Body body;
    private final MutableList<Type> stack = Lists.mutable.empty();

    Shuffles(Body body) {
        this.body = body;
    }

    void any() {
        for (int values = body.choices.between(2, 4); values > 0; values--) {
            Type type = body.program.anyType(body.choices);
            body.expressions.push(type, 0);
            stack.add(type);
        }
        for (int steps = body.choices.between(1, 2); steps > 0 && stack.notEmpty(); steps--) {
            apply(body.choices.among(ALL.select(this::splitsNoValue)));
        }
        stack.reverseForEach(this::use);
    }

    private boolean splitsNoValue(Shuffle shuffle) {
        return indexAtDepth(shuffle.top()) >= 0 && indexAtDepth(shuffle.top() + shuffle.under()) >= 0;
    }

    /** The index of the value that starts this many words below the top, or -1 if none does. */
    private int indexAtDepth(int words) {
        int index = stack.size();
        int left = words;
        while (left > 0 && index > 0) {
            left -= stack.get(--index).getSize();
        }
        return left == 0 ? index : -1;
    }

    private void apply(Shuffle shuffle) {
        body.code.visitInsn(shuffle.opcode());
        int bottom = indexAtDepth(shuffle.top() + shuffle.under());
        List<Type> top = List.copyOf(stack.subList(indexAtDepth(shuffle.top()), stack.size()));
        if (shuffle.opcode() != Opcodes.POP && shuffle.opcode() != Opcodes.POP2) {
            stack.addAll(bottom, top);
        }
        if (shuffle.opcode() < Opcodes.DUP || shuffle.opcode() == Opcodes.SWAP) {
            stack.subList(stack.size() - top.size(), stack.size()).clear();
        }
    }

    private void use(Type type) {
        List<Local> locals = body.places.assignableLocals(type);
        if (!locals.isEmpty() && body.choices.percent(40)) {
            body.store(body.choices.among(locals));
        } else {
            body.observations.consume(type);
        }
    }
}

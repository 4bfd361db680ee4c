package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;

import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.stackcode.StackInstruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores and the loads that they reach, which need one place between them: a local, or a height on the stack. */
final class Variable {
    static final int NO_SLOT = -1;

    /** How far apart the two ends of a value may be for it to count as part of an expression. */
    private static final int MAX_EXPRESSION = 500;

    final ValueType type;
    final @Nullable String name;

    /** In the order of the code, as {@link Draft#variables} last found them. An increment counts as a load. */
    final List<Node> loads = new ArrayList<>();

    final List<Node> stores = new ArrayList<>();

    /** A parameter has its slot from the start. */
    int slot = NO_SLOT;

    /** Whether it stays in a local: it arrives in one, or {@code iinc} counts it there. */
    boolean isPinned;

    Variable(ValueType type, @Nullable String name) {
        this.type = type;
        this.name = name;
    }

    int width() {
        return type.slots();
    }

    Node loadLike(Node model) {
        return model.sibling(new StackInstruction.Local(ILOAD + typeOffset(type), 0))
                .naming(this);
    }

    Node storeLike(Node model) {
        return model.sibling(new StackInstruction.Local(ISTORE + typeOffset(type), 0))
                .naming(this);
    }

    /** What to add to an opcode for ints, such as {@code iload}, to get the one for a type. */
    static int typeOffset(ValueType type) {
        return switch (type) {
            case INT -> 0;
            case LONG -> 1;
            case FLOAT -> 2;
            case DOUBLE -> 3;
            case REFERENCE -> 4;
            case VOID -> 5;
        };
    }

    /** Whether the only store comes shortly before a load, in the same block. */
    boolean isStoredInBlockOf(Node load) {
        if (stores.size() != 1) {
            return false;
        }
        Node at = load.previous;
        for (int i = 0; i < MAX_EXPRESSION && at.isInsideBlock() && at != stores.get(0); i++) {
            at = at.previous;
        }
        return at == stores.get(0);
    }
}

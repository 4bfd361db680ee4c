package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.VerificationType.TOP;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Verification by type inference (JVMS 4.10.2), for classes that carry no stack maps: a forward data-flow analysis that
 * merges states at the start of each block until none changes.
 */
final class TypeInference extends MethodVerifier {
    private record Point(TypeState state, Subroutines subroutines) {}

    /** What is known of one subroutine: the state at each {@code jsr} to it, and at its one {@code ret}. */
    private static final class Linkage {
        private final Map<Integer, Point> callers = new LinkedHashMap<>();
        private @Nullable Point exit;
        private int exitOffset;
    }

    private final @Nullable Point[] points;
    private final BitSet startsBlock = new BitSet();
    private final BitSet changed = new BitSet();
    private final Map<Integer, Linkage> linkages = new HashMap<>();
    private Subroutines activeAtBlockStart = Subroutines.NONE;

    TypeInference(MethodInfo method, VerifierTypes types) {
        super(method, types);
        this.points = new Point[code.length()];
    }

    @Override
    void analyse() {
        findBlocks();
        flowTo(0, here());
        int block = 0;
        while (block >= 0) {
            changed.clear(block);
            executeBlock(block);
            int later = changed.nextSetBit(block + 1);
            block = later >= 0 ? later : changed.nextSetBit(0);
        }
    }

    private void findBlocks() {
        for (Bytecode.Handler handler : code.handlers()) {
            startsBlock.set(handler.target());
        }
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            for (int target : code.targets(offset)) {
                startsBlock.set(target);
            }
        }
    }

    private void executeBlock(int start) {
        Point point = Objects.requireNonNull(points[start]);
        frame.reset(point.state);
        activeAtBlockStart = point.subroutines;
        int offset = start;
        do {
            step(offset);
            int operation = code.operation(offset);
            if (operation == Opcodes.RET) {
                leaveSubroutine(offset);
            }
            if (!RawOpcodes.fallsThrough(operation)) {
                return;
            }
            offset = after(offset);
        } while (!startsBlock.get(offset));
        flowTo(offset, here());
    }

    private int after(int offset) {
        TypeFault.require(code.next(offset) < code.length(), "Control flow falls through code end");
        return code.next(offset);
    }

    private Point here() {
        return new Point(frame.snapshot(), activeAtBlockStart.using(frame.accessed()));
    }

    @Override
    void branch(int offset, int target) {
        if (code.operation(offset) != Opcodes.JSR) {
            flowTo(target, here());
            return;
        }
        Point call = withoutNewObjects(here());
        flowTo(target, new Point(call.state, call.subroutines.enter(target)));
        Linkage linkage = linkage(target);
        linkage.callers.put(offset, call);
        if (linkage.exit != null) {
            returnTo(offset, call, linkage.exit, target);
        }
    }

    @Override
    void enterHandler(int target, VerificationType exception) {
        Point point = here();
        var state =
                new TypeState(point.state.locals, new VerificationType[] {exception}, point.state.thisIsUninitialised);
        flowTo(target, new Point(state, point.subroutines));
    }

    private void leaveSubroutine(int offset) {
        int entry = frame.local(code.localSlot(offset)).offset();
        Linkage linkage = linkage(entry);
        TypeFault.require(linkage.exit == null || linkage.exitOffset == offset, "Multiple returns to single jsr");
        Point exit = withoutNewObjects(here());
        linkage.exit = exit;
        linkage.exitOffset = offset;
        for (Map.Entry<Integer, Point> caller : linkage.callers.entrySet()) {
            returnTo(caller.getKey(), caller.getValue(), exit, entry);
        }
    }

    /** After a {@code jsr}, the slots that the subroutine used are as it left them, and the rest as they were. */
    private void returnTo(int jsr, Point call, Point exit, int entry) {
        BitSet used = exit.subroutines.usedBy(entry);
        var locals = new VerificationType[Math.max(call.state.locals.length, exit.state.locals.length)];
        for (int slot = 0; slot < locals.length; slot++) {
            locals[slot] = (used.get(slot) ? exit : call).state.local(slot);
        }
        var state = new TypeState(locals, exit.state.stack, exit.state.thisIsUninitialised);
        flowTo(after(jsr), new Point(state, call.subroutines.using(used)));
    }

    private Linkage linkage(int entry) {
        return linkages.computeIfAbsent(entry, unused -> new Linkage());
    }

    /** An uninitialised object cannot be followed into or out of a subroutine. */
    private static Point withoutNewObjects(Point point) {
        TypeState state = point.state;
        var cleared = new TypeState(
                withoutNewObjects(state.locals), withoutNewObjects(state.stack), state.thisIsUninitialised);
        return new Point(cleared, point.subroutines);
    }

    private static VerificationType[] withoutNewObjects(VerificationType[] types) {
        VerificationType[] cleared = types.clone();
        for (int i = 0; i < cleared.length; i++) {
            if (cleared[i].kind() == VerificationType.Kind.UNINITIALISED) {
                cleared[i] = TOP;
            }
        }
        return cleared;
    }

    private void flowTo(int target, Point arriving) {
        Point known = points[target];
        Point merged = known == null ? arriving : merge(known, arriving, target);
        if (merged != null) {
            points[target] = merged;
            changed.set(target);
        }
    }

    /** Null if what is known already allows for the arriving state. */
    private @Nullable Point merge(Point known, Point arriving, int target) {
        TypeState old = known.state;
        VerificationType[] stack = mergeStacks(old.stack, arriving.state.stack, target);
        var locals = new VerificationType[old.locals.length];
        for (int slot = 0; slot < locals.length; slot++) {
            locals[slot] = subtyping.merge(old.locals[slot], arriving.state.local(slot));
        }
        boolean thisIsUninitialised = old.thisIsUninitialised || arriving.state.thisIsUninitialised;
        Subroutines subroutines = known.subroutines.merge(arriving.subroutines);
        boolean same = Arrays.equals(stack, old.stack)
                && Arrays.equals(locals, old.locals)
                && thisIsUninitialised == old.thisIsUninitialised
                && subroutines.equals(known.subroutines);
        return same ? null : new Point(new TypeState(locals, stack, thisIsUninitialised), subroutines);
    }

    private VerificationType[] mergeStacks(VerificationType[] known, VerificationType[] arriving, int target) {
        if (known.length != arriving.length) {
            throw TypeFault.mismatch("Inconsistent stack depth at " + target, known.length, arriving.length);
        }
        var merged = new VerificationType[known.length];
        for (int index = 0; index < merged.length; index++) {
            merged[index] = subtyping.merge(known[index], arriving[index]);
            if (merged[index].equals(TOP)) {
                throw TypeFault.mismatch("Mismatched stack types at " + target, known[index], arriving[index]);
            }
        }
        return merged;
    }
}

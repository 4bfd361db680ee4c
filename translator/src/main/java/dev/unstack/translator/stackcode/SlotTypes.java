package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import java.util.Arrays;

/** The type in each slot of a frame, by the letters of {@link StackEffect}. */
public final class SlotTypes {
    /** The slot after a long or double. */
    public static final char SECOND_HALF = '2';

    /** A local that nothing may read. */
    public static final char UNUSABLE = '-';

    private final char[] locals;
    private final StringBuilder stack;
    private final String returned;

    private SlotTypes(char[] locals, CharSequence stack, String returned) {
        this.locals = locals;
        this.stack = new StringBuilder(stack);
        this.returned = returned;
    }

    static SlotTypes onEntry(MethodInfo method, int maxLocals) {
        StackEffect call = StackEffect.ofCall(!method.isStatic(), method.descriptor());
        var types = new SlotTypes(new char[maxLocals], "", call.pushed());
        Arrays.fill(types.locals, UNUSABLE);
        types.write(0, slotsOf(call.popped()));
        return types;
    }

    /** {@return the type in a local} */
    public char local(int slot) {
        return locals[slot];
    }

    /** {@return the types on the operand stack, one for each slot, with the top last} */
    public String stack() {
        return stack.toString();
    }

    int depth() {
        return stack.length();
    }

    SlotTypes copy() {
        return new SlotTypes(locals.clone(), stack, returned);
    }

    /** A view that shares the locals. */
    SlotTypes inHandler() {
        return new SlotTypes(locals, "L", returned);
    }

    /** Joins another path, and says whether a local has become unusable. */
    boolean merge(SlotTypes other) {
        if (stack.compareTo(other.stack) != 0) {
            throw new IllegalArgumentException("paths join with the stacks [" + stack + "] and [" + other.stack + "]");
        }
        boolean hasChanged = false;
        for (int slot = 0; slot < locals.length; slot++) {
            if (locals[slot] != other.locals[slot] && locals[slot] != UNUSABLE) {
                locals[slot] = UNUSABLE;
                hasChanged = true;
            }
        }
        return hasChanged;
    }

    /** Steps over an instruction. Throws {@link IllegalArgumentException} if it does not find what it needs. */
    void apply(StackInstruction instruction) {
        int opcode = instruction.opcode();
        StackEffect effect = StackEffect.of(instruction);
        if (StackOpcodes.isShuffle(opcode)) {
            shuffle(opcode, effect);
            return;
        }
        String popped = slotsOf(effect.popped());
        String pushed = slotsOf(effect.pushed());
        expect("on the stack", popped, pop(popped.length()));
        if (instruction instanceof Increment increment) {
            read(increment.slot(), "I");
        } else if (instruction instanceof Local local && StackOpcodes.isLoad(opcode)) {
            read(local.slot(), pushed);
        } else if (instruction instanceof Local local) {
            write(local.slot(), popped);
        } else if (RawOpcodes.isReturn(opcode)) {
            expect("as the result", returned, effect.popped());
        }
        stack.append(pushed);
    }

    private void shuffle(int opcode, StackEffect effect) {
        String taken = pop(effect.popped().length());
        // The part that is moved starts at the letter with which the result starts.
        int cut = opcode == POP || opcode == POP2 ? 0 : effect.pushed().charAt(0) - 'a';
        if (taken.length() < effect.popped().length()) {
            throw new IllegalArgumentException("the stack holds only [" + taken + "]");
        } else if (taken.charAt(0) == SECOND_HALF || taken.charAt(cut) == SECOND_HALF) {
            throw new IllegalArgumentException("it would split a long or double in [" + stack + taken + "]");
        }
        for (int i = 0; i < effect.pushed().length(); i++) {
            stack.append(taken.charAt(effect.pushed().charAt(i) - 'a'));
        }
    }

    private String pop(int slots) {
        int rest = Math.max(stack.length() - slots, 0);
        String taken = stack.substring(rest);
        stack.setLength(rest);
        return taken;
    }

    private void read(int slot, String types) {
        requireLocals(slot, types);
        expect("in local " + slot, types, new String(locals, slot, types.length()));
    }

    private void write(int slot, String types) {
        requireLocals(slot, types);
        if (slot > 0 && StackEffect.isWide(locals[slot - 1])) {
            locals[slot - 1] = UNUSABLE;
        }
        int after = slot + types.length();
        if (after < locals.length && locals[after] == SECOND_HALF) {
            locals[after] = UNUSABLE;
        }
        types.getChars(0, types.length(), locals, slot);
    }

    private void requireLocals(int slot, String types) {
        if (slot < 0 || slot + types.length() > locals.length) {
            throw new IllegalArgumentException("local " + slot + " does not fit in the " + locals.length + " locals");
        }
    }

    private static void expect(String where, String expected, String found) {
        if (!expected.equals(found)) {
            throw new IllegalArgumentException("expected [" + expected + "] " + where + " but found [" + found + "]");
        }
    }

    private static String slotsOf(String values) {
        return values.replace("J", "J" + SECOND_HALF).replace("D", "D" + SECOND_HALF);
    }
}

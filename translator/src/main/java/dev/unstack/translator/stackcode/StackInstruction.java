package dev.unstack.translator.stackcode;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodRef;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * One instruction of a stack machine, without its encoding: {@code iload_1} is an {@code ILOAD}, and {@code iconst_1}
 * an {@code LDC}. Targets are instruction indices.
 */
public sealed interface StackInstruction {
    /** {@return one of ASM's {@link Opcodes}, or of {@link StackOpcodes}} */
    int opcode();

    /** {@return where the instruction can jump to; for a switch, its cases in order and then the default} */
    default List<Integer> targets() {
        return List.of();
    }

    /** {@return this instruction with other targets} */
    default StackInstruction withTargets(List<Integer> targets) {
        return this;
    }

    /** An instruction that is only an opcode. */
    record Plain(int opcode) implements StackInstruction {}

    /** Pushes any constant but null. */
    record Push(Constant constant) implements StackInstruction {
        @Override
        public int opcode() {
            return Opcodes.LDC;
        }
    }

    /** A load, a store or {@code ret}. */
    record Local(int opcode, int slot) implements StackInstruction {}

    /** Adds to an int in a local. */
    record Increment(int slot, int amount) implements StackInstruction {
        @Override
        public int opcode() {
            return Opcodes.IINC;
        }
    }

    /** Reads or writes a field, or initialises the class that declares it. */
    record OnField(int opcode, FieldRef field) implements StackInstruction {}

    /** Calls a method, or initialises the class that declares it. */
    record OnMethod(int opcode, MethodRef method) implements StackInstruction {}

    /** Makes an instance of a class, tests for it, or initialises it. */
    record OnClass(int opcode, String className) implements StackInstruction {}

    /** Makes an array, whose own class it names, from one length for each of its first dimensions. */
    record NewArray(int opcode, String descriptor, int dimensions) implements StackInstruction {}

    /** Calls whatever a bootstrap method has linked. */
    record CallSite(DynamicRef site) implements StackInstruction {
        @Override
        public int opcode() {
            return Opcodes.INVOKEDYNAMIC;
        }
    }

    /** A two-way branch, {@code goto} or {@code jsr}. */
    record Jump(int opcode, int target) implements StackInstruction {
        @Override
        public List<Integer> targets() {
            return List.of(target);
        }

        @Override
        public Jump withTargets(List<Integer> targets) {
            return new Jump(opcode, targets.get(0));
        }
    }

    /** Branches on whether a call of {@code method} on the popped receiver would run {@code selected}. */
    record Guard(int opcode, MethodRef method, MethodRef selected, int target) implements StackInstruction {
        @Override
        public List<Integer> targets() {
            return List.of(target);
        }

        @Override
        public Guard withTargets(List<Integer> targets) {
            return new Guard(opcode, method, selected, targets.get(0));
        }
    }

    /** A switch, whose keys ascend. */
    record Switch(int opcode, List<Integer> keys, List<Integer> targets) implements StackInstruction {
        @Override
        public Switch withTargets(List<Integer> newTargets) {
            return new Switch(opcode, keys, List.copyOf(newTargets));
        }
    }
}

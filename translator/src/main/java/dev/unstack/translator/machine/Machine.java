package dev.unstack.translator.machine;

import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.CheckedAllocator;
import dev.unstack.translator.allocate.PriorityAllocator;
import dev.unstack.translator.classfile.BadInputException;
import java.util.List;
import java.util.StringJoiner;

/** An instruction set that a program can be run and counted on. */
public sealed interface Machine permits StackMachine, RegisterMachine {
    /** The bytecode of the class file: the reference. */
    Machine STACK = new StackMachine("stack");

    /** Stack code that is made from the IR. */
    Machine STACK_OPT = new StackMachine("stack-opt");

    /** Three addresses, as many registers as needed, and constants as operands. */
    RegisterMachine REGISTER = new ThreeAddress();

    /** {@return the name on the command line and in reports} */
    String name();

    /**
     * {@return the machine of this name}
     *
     * @throws BadInputException if there is none, with the choices
     */
    static Machine named(String name) {
        List<Machine> machines = List.of(STACK, STACK_OPT, REGISTER, new TwoAddress(), new Accumulator());
        StringJoiner choices = new StringJoiner(", ");
        for (Machine machine : machines) {
            if (machine.name().equals(name)) {
                return machine;
            }
            choices.add(machine.name());
        }
        int registers = LimitedRegisters.registersIn(name);
        if (registers < LimitedRegisters.FEWEST) {
            throw new BadInputException("there is no machine named '" + name + "'; the machines are " + choices
                    + ", and register-K for any K from " + LimitedRegisters.FEWEST + " up");
        }
        return new LimitedRegisters(registers, new PriorityAllocator());
    }

    /**
     * {@return the machine {@code register-K}, with an allocator of your choice}
     *
     * @throws IllegalArgumentException if there are fewer than 4 registers
     */
    static RegisterMachine withRegisters(int registers, Allocator allocator) {
        return new LimitedRegisters(registers, new CheckedAllocator(allocator));
    }
}

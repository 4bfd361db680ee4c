package dev.unstack.translator.machine;

/** A machine with an operand stack. It has an interpreter of its own, so here it is only a name. */
final class StackMachine implements Machine {
    private final String name;

    StackMachine(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }
}

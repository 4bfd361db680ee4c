package dev.unstack.translator.machine;

/** A machine with an operand stack. It has an interpreter of its own, so here it is only a name. */
record StackMachine(String name) implements Machine {}

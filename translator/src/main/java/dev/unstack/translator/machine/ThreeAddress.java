package dev.unstack.translator.machine;

/** The plain register machine, of which the others are constrained forms. */
record ThreeAddress() implements RegisterMachine {
    @Override
    public String name() {
        return "register";
    }

    @Override
    public boolean isPlain() {
        return true;
    }
}

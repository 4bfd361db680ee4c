package dev.unstack.verifier.report.listing;

import dev.unstack.translator.code.RegisterCode;
import java.util.ArrayList;
import java.util.List;

/** What became of some classes. Both sizes cover the same methods: those that translated. */
public final class Tally {
    private final List<String> failures = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();
    private final List<String> skips = new ArrayList<>();
    private int classes;
    private int translated;
    private Size stack = Size.ZERO;
    private Size register = Size.ZERO;

    static Tally ofOneClass() {
        Tally tally = new Tally();
        tally.classes = 1;
        return tally;
    }

    void count(RegisterCode code) {
        register = register.plus(Size.of(code));
        stack = stack.plus(Size.of(code.method().requireCode()));
        translated++;
    }

    public void add(Tally other) {
        classes += other.classes;
        translated += other.translated;
        stack = stack.plus(other.stack);
        register = register.plus(other.register);
        failures.addAll(other.failures);
        unreadable.addAll(other.unreadable);
        skips.addAll(other.skips);
    }

    public int classes() {
        return classes;
    }

    /** The methods that have code, those that failed included. */
    public int methods() {
        return translated + failures.size();
    }

    public Size stack() {
        return stack;
    }

    public Size register() {
        return register;
    }

    /** A message for each method that did not translate. */
    public List<String> failures() {
        return failures;
    }

    /** A message for each class file that is damaged. */
    public List<String> unreadable() {
        return unreadable;
    }

    /** A message for each time that a pass left a method alone to save time. */
    public List<String> skips() {
        return skips;
    }
}

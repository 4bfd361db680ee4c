package dev.unstack.verifier;

import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Grouping;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Metric;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The exact counts of a run, as {@code unstack compare} gives them. See also {@link Guest#withJdk}. */
public final class Counts {
    private final Figures figures;
    private final Measurement methods;

    Counts(Measurement methods) {
        this.figures = methods.total();
        this.methods = methods;
    }

    /** {@return the instructions that were executed} */
    public long instructions() {
        return figures.instructions();
    }

    /** {@return the turns that the interpreter's loop takes for them, with its superinstructions} */
    public long dispatches() {
        return figures.get(Metric.DISPATCHES);
    }

    /** {@return the instructions that the code consists of} */
    public long staticInstructions() {
        return figures.get(Metric.STATIC_INSTRUCTIONS);
    }

    /** {@return the size of the code} */
    public long codeBytes() {
        return figures.get(Metric.CODE_BYTES);
    }

    /** {@return the sizes of the executed instructions, added up} */
    public long fetchedBytes() {
        return figures.get(Metric.FETCHED_BYTES);
    }

    /** {@return the values read from local slots, the operand stack or registers} */
    public long frameReads() {
        return figures.get(Metric.FRAME_READS);
    }

    /** {@return the values written to local slots, the operand stack or registers} */
    public long frameWrites() {
        return figures.get(Metric.FRAME_WRITES);
    }

    /** {@return the arguments that calls copied into new frames, which on a stack machine they do not} */
    public long argumentMoves() {
        return figures.get(Metric.ARGUMENT_MOVES);
    }

    /** {@return the executed moves that read or write a spill slot} */
    public long spills() {
        return figures.get(Metric.SPILLS);
    }

    /** {@return the calls that the host carried out, as it does all into the JDK unless that is counted too} */
    public long hostCalls() {
        return figures.get(Metric.HOST_CALLS);
    }

    /** {@return for each size of frame, in slots, how many of the methods that were entered have it} */
    public SortedMap<Integer, Integer> frameSlots() {
        return methods.frameSizes().distribution();
    }

    /**
     * {@return the counts of each method, by names such as {@code org.example.Demo.sum(I)J}} An inlined instruction
     * counts for the method that it came from.
     */
    public SortedMap<String, Counts> byMethod() {
        SortedMap<String, Counts> byName = new TreeMap<>();
        methods.byName()
                .forEach((name, method) -> byName.put(name.toString(), new Counts(Measurement.of(List.of(method)))));
        return Collections.unmodifiableSortedMap(byName);
    }

    /** {@return the counts of each module, by its name; those of the class path are under {@code (unnamed)}} */
    public SortedMap<String, Counts> byModule() {
        return by(Grouping.MODULE);
    }

    /** {@return the counts of each package, by its name or else {@code (unnamed)}} */
    public SortedMap<String, Counts> byPackage() {
        return by(Grouping.PACKAGE);
    }

    private SortedMap<String, Counts> by(Grouping grouping) {
        SortedMap<String, Counts> byName = new TreeMap<>();
        grouping.split(methods).forEach((name, part) -> byName.put(name, new Counts(part)));
        return Collections.unmodifiableSortedMap(byName);
    }

    @Override
    public String toString() {
        return Arrays.stream(Metric.values())
                .filter(metric -> !metric.isMix())
                .map(metric -> figures.get(metric) + " " + metric.label())
                .collect(Collectors.joining(", "));
    }
}

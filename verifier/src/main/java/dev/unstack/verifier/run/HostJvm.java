package dev.unstack.verifier.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A real JVM: its {@code java} executable, and options for it alone.
 *
 * @param number its place among several that are compared, from 1; or 0 if it is the only one
 */
public record HostJvm(Path java, List<String> options, int number) implements Contender {
    public HostJvm(Path java, List<String> options) {
        this(java, options, 0);
    }

    public HostJvm {
        options = List.copyOf(options);
    }

    /** The JVM that runs this code. */
    public static HostJvm current() {
        return new HostJvm(Path.of(System.getProperty("java.home"), "bin", "java"), List.of());
    }

    /** The words that start this JVM, with more after them. */
    public List<String> command(List<String> more) {
        List<String> command = new ArrayList<>(List.of(java.toString()));
        command.addAll(options);
        command.addAll(more);
        return command;
    }

    @Override
    public String key() {
        return number <= 1 ? "host" : "host" + number;
    }

    @Override
    public String name() {
        return number == 0 ? "java" : "java#" + number;
    }

    @Override
    public String description() {
        return number == 0 ? name() : name() + " (" + String.join(" ", command(List.of())) + ")";
    }
}

package dev.unstack.verifier.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM: its {@code java} executable, and options for it alone. */
public record HostJvm(Path java, List<String> options) implements Contender {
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
        return "host";
    }

    @Override
    public String name() {
        return "java";
    }

    @Override
    public String description() {
        return name();
    }
}

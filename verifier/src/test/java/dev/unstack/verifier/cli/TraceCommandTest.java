package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCommandTest {
    @TempDir
    Path folder;

    private JsonObject report(String command, Object... words) throws IOException {
        Path file = folder.resolve("report.json");
        Invocation run = Invocation.of(Stream.concat(Stream.of(command, "--json", file), Stream.of(words))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }

    private static List<String> valuesOf(JsonElement step, String part) {
        return step.getAsJsonObject().getAsJsonArray(part).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(slot -> slot.has("value") ? slot.get("value").getAsString() : "")
                .toList();
    }

    @Test
    void walksTheTextbookExample() throws IOException {
        JsonArray stack = report("trace", "--engine", "stack", "--method", "Arithmetic.compute", Samples.ARITHMETIC)
                .getAsJsonArray("steps");
        assertThat(stack.asList().stream().map(step -> String.join(" ", valuesOf(step, "operands"))))
                .containsExactly("100", "", "200", "", "300", "", "100", "100 200", "300", "300 300", "90000", "");

        Invocation registers = Invocation.of("trace", "-O1", "--method", "Arithmetic.compute", Samples.ARITHMETIC);
        assertThat(registers.out())
                .containsSubsequence(
                        "[main] Arithmetic.compute < Arithmetic.main",
                        "iadd",
                        ": 300]",
                        "imul",
                        ": 90000]",
                        "returns 90000",
                        "3 steps");
    }

    @Test
    void aLongTakesTwoSlots() throws IOException {
        Path program = Samples.withMain(folder, "long big = 1L << 40; int small = 3; System.out.println(big + small);");

        assertThat(Invocation.of("trace", "--engine", "stack", program).out())
                .contains("big=1099511627776L, ^, small=3]  stack [PrintStream#2, 1099511627776L, ^, 3]");
    }

    @ParameterizedTest
    @CsvSource({"stack, -O1", "register, -O0", "register, -O1", "register, -O2", "stack-opt, -O1", "accumulator, -O1"})
    void everyCountedInstructionIsAStep(String engine, String level) throws IOException {
        Path program = Samples.withMain(folder, """
                class Names extends java.util.ArrayList<String> {
                    Names(int size) { super(size / args.length); }
                    Names() { add("a"); }
                    @Override public synchronized boolean add(String name) { return super.add(name); }
                }
                try { new Names(1); }
                catch (ArithmeticException expected) { new Names().forEach(name -> name.length()); }
                Thread other = new Thread(() -> { synchronized (args) { new Names(); } }, "other");
                other.start();
                other.join();
                System.exit(0);""");
        JsonArray steps = report("trace", "--engine", engine, level, program).getAsJsonArray("steps");

        JsonObject counts = report("compare", "--no-host", "--machine", engine, level, program)
                .getAsJsonObject("machines")
                .getAsJsonObject(engine);
        assertThat(steps).hasSize(counts.get("instructions").getAsInt());
        assertThat(steps.toString()).contains("throws java.lang.ArithmeticException", "\"thread\":\"other\"");
    }

    @Test
    void neverCallsTheProgramToShowAValue() throws IOException {
        Path program = Samples.withMain(folder, """
                Object shy = new Object() {
                    @Override public String toString() { throw new AssertionError(); }
                    @Override public int hashCode() { throw new AssertionError(); }
                };""");

        Invocation trace = Invocation.of("trace", "--engine", "stack", program);
        assertThat(trace.out()).contains("shy=Sample$1#2").doesNotContain("toString", "hashCode");
    }

    @Test
    void aLimitStopsAnEndlessProgram() throws IOException {
        JsonObject report = report("trace", "--limit", 7, Samples.withMain(folder, "while (true) {}"));

        assertThat(report.getAsJsonArray("steps")).hasSize(7);
        assertThat(report.get("complete").getAsBoolean()).isFalse();
    }

    @Test
    void aMistypedMethodIsRefusedAndLeavesAnOldTraceAlone() throws IOException {
        Path old = Files.writeString(folder.resolve("old.json"), "kept");

        Invocation trace = Invocation.of("trace", "--json", old, "--method", "Arithmetic.compite", Samples.ARITHMETIC);

        assertThat(trace.status()).isEqualTo(2);
        assertThat(trace.err()).contains("Arithmetic.compite");
        assertThat(old).hasContent("kept");
        assertThat(folder.toFile().list()).containsExactly("old.json");
    }
}

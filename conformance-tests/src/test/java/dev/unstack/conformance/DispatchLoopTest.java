package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Superinstructions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Holds the dispatch loops to their tables, and to the sizes at which HotSpot compiles each in one piece. */
class DispatchLoopTest {
    private static final String REGISTER_LOOP = "dev/unstack/regvm/interpreter/FusedRegisterLoop";
    private static final String STACK_LOOP = "dev/unstack/verifier/stack/FusedStackLoop";
    private static final int HUGE_METHOD_LIMIT = 8000;
    private static final String TRIVIAL_SIZE = "-XX:MaxTrivialSize=";
    private static final Path OPTIONS =
            Path.of("../verifier/src/main/resources/dev/unstack/verifier/run/interpreter.options");

    @ParameterizedTest
    @ValueSource(strings = {REGISTER_LOOP, STACK_LOOP})
    void theLoopIsSmallEnoughToBeCompiled(String loop) {
        assertThat(sizeOf(method(loop, "dispatch", "("))).isLessThan(HUGE_METHOD_LIMIT);
        assertThat(sizeOf(searchingCopyOf(loop))).isLessThan(HUGE_METHOD_LIMIT);
    }

    @ParameterizedTest
    @ValueSource(strings = {REGISTER_LOOP, STACK_LOOP})
    void theSearchFindsTheCaseThatTheSwitchDoes(String loop) {
        TableSwitchInsnNode cases = casesOf(loop);
        MethodNode searching = searchingCopyOf(loop);

        assertThat(cases.labels).hasSizeGreaterThan(150);
        for (int opcode = cases.min; opcode <= cases.max; opcode++) {
            assertThat(helpersFrom(search(searching, opcode)))
                    .as("opcode %d", opcode)
                    .isEqualTo(helpersOf(opcode, cases));
        }
    }

    private static MethodNode searchingCopyOf(String loop) {
        return method(loop.replace("Fused", "Searching"), "dispatch", "(");
    }

    /** Follows each {@code if (opcode < constant)}, which is a load, a constant and a jump to the else part. */
    private static AbstractInsnNode search(MethodNode loop, int opcode) {
        AbstractInsnNode at = loop.instructions.getFirst();
        while (!(at instanceof FieldInsnNode field && field.name.equals("opcode"))) {
            at = at.getNext();
        }
        at = at.getNext().getNext();
        while (true) {
            while (at.getOpcode() < 0) {
                at = at.getNext();
            }
            AbstractInsnNode constant = at.getNext();
            if (!(constant.getNext() instanceof JumpInsnNode test && test.getOpcode() == Opcodes.IF_ICMPGE)) {
                return at;
            }
            int bound = constant instanceof IntInsnNode push ? push.operand : constant.getOpcode() - Opcodes.ICONST_0;
            at = opcode < bound ? test.getNext() : test.label;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {REGISTER_LOOP, STACK_LOOP})
    void allThatTheLoopCallsIsSmallEnoughToBeInlined(String loop) throws IOException {
        int limit = Files.readAllLines(OPTIONS).stream()
                .filter(line -> line.startsWith(TRIVIAL_SIZE))
                .mapToInt(line -> Integer.parseInt(line.substring(TRIVIAL_SIZE.length())))
                .findAny()
                .orElseThrow();
        Map<String, Integer> sizes = new TreeMap<>();
        addCallees(method(loop, "dispatch", "("), sizes);

        assertThat(sizes).hasSizeGreaterThan(100);
        sizes.values().removeIf(size -> size <= limit);
        assertThat(sizes).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {REGISTER_LOOP, STACK_LOOP})
    void aSuperinstructionDoesWhatItsPartsDo(String loop) throws ReflectiveOperationException {
        TableSwitchInsnNode cases = casesOf(loop);
        List<int[]> rows = superinstructionsOf(loop);

        assertThat(rows)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(helpersOf(row[0], cases))
                        .hasSize(row.length - 1)
                        .isEqualTo(Arrays.stream(row, 1, row.length)
                                .boxed()
                                .flatMap(part -> helpersOf(part, cases).stream())
                                .toList()));
    }

    private static TableSwitchInsnNode casesOf(String loop) {
        return Arrays.stream(method(loop, "dispatch", "(").instructions.toArray())
                .filter(TableSwitchInsnNode.class::isInstance)
                .map(TableSwitchInsnNode.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private static List<int[]> superinstructionsOf(String loop) throws ReflectiveOperationException {
        Field table = Class.forName(loop.replace('/', '.')).getDeclaredField("SUPERINSTRUCTIONS");
        Field rows = Superinstructions.class.getDeclaredField("byFirstPart");
        table.setAccessible(true);
        rows.setAccessible(true);
        return Arrays.stream((int[][][]) rows.get(table.get(null)))
                .flatMap(Arrays::stream)
                .toList();
    }

    private static List<String> helpersOf(int opcode, TableSwitchInsnNode cases) {
        return helpersFrom(cases.labels.get(opcode - cases.min));
    }

    private static List<String> helpersFrom(AbstractInsnNode start) {
        List<String> helpers = new ArrayList<>();
        for (AbstractInsnNode at = start; at.getOpcode() != Opcodes.GOTO; at = at.getNext()) {
            if (at instanceof MethodInsnNode call && !call.name.equals("fetch")) {
                helpers.add(call.name);
            }
        }
        return helpers;
    }

    private static void addCallees(MethodNode caller, Map<String, Integer> sizes) {
        for (AbstractInsnNode instruction : caller.instructions) {
            if (instruction instanceof MethodInsnNode call && call.owner.startsWith("dev/unstack/")) {
                MethodNode callee = method(call.owner, call.name, call.desc);
                if (sizes.put(call.owner + "." + call.name + call.desc, sizeOf(callee)) == null) {
                    addCallees(callee, sizes);
                }
            }
        }
    }

    private static MethodNode method(String owner, String name, String descriptorStart) {
        var type = new ClassNode();
        try {
            new ClassReader(owner).accept(type, ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return type.methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.startsWith(descriptorStart))
                .findAny()
                .orElseGet(() -> method(type.superName, name, descriptorStart));
    }

    private static int sizeOf(MethodNode method) {
        var evaluator = new CodeSizeEvaluator(null);
        method.accept(evaluator);
        return evaluator.getMinSize();
    }
}

package dev.unstack.conformance.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.text.IrParser;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Folding and simplification agree with the real JVM on every operation, at the edges of each type. */
class ArithmeticRulesTest {
    private static final Map<ValueType, List<String>> EDGES = Map.of(
            ValueType.INT, List.of("0", "1", "-1", "32", "200", "65535", "-2147483648"),
            ValueType.LONG, List.of("0L", "1L", "-1L", "64L", "4294967297L", "-9223372036854775808L"),
            ValueType.FLOAT, List.of("0.0f", "-0.0f", "1.0f", "-2.5f", "3.0E38f", "NaNf"),
            ValueType.DOUBLE, List.of("0.0", "-0.0", "1.0", "-2.5", "1.0E308", "NaN"));

    private static final Map<ValueType, String> DESCRIPTORS =
            Map.of(ValueType.INT, "I", ValueType.LONG, "J", ValueType.FLOAT, "F", ValueType.DOUBLE, "D");

    private static final List<String> TESTS = List.of("ieq", "ine", "ilt", "ige", "igt", "ile");

    static List<Opcode> operations() {
        return Stream.of(Opcode.values())
                .filter(opcode -> opcode.category() == Category.ARITHMETIC)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("operations")
    void optimisedCodeGivesWhatTheHostGives(Opcode opcode) {
        try (Classes classes = Classes.of(IrParser.parse(new Trials(opcode).program()))) {
            var outcomes = new Outcomes(classes, "Test", "f", List.of());
            assertThat(outcomes.onRegisterMachine(
                            TranslationOptions.at(Level.O2).withChecks(true)))
                    .startsWith("= ")
                    .isEqualTo(outcomes.onHost());
        }
    }

    /** A program that logs one operation on literals, on values that the passes cannot see, and on a mix of both. */
    private static final class Trials {
        private final Opcode opcode;
        private final Signature signature;
        private final StringBuilder body = new StringBuilder();
        private int names;

        Trials(Opcode opcode) {
            this.opcode = opcode;
            signature = Signature.of(opcode, Symbol.NONE);
            ValueType first = signature.operand(0);
            for (String a : EDGES.get(first)) {
                String hiddenA = hide(first, a);
                if (signature.operandCount() == 1) {
                    Stream.of(a, hiddenA).forEach(this::attempt);
                } else {
                    attemptPairs(a, hiddenA);
                }
            }
        }

        private void attemptPairs(String a, String hiddenA) {
            for (String b : EDGES.get(signature.operand(1))) {
                if (!(opcode.canThrow() && b.startsWith("0"))) {
                    String hiddenB = a.equals(b) ? hiddenA : hide(signature.operand(1), b);
                    Stream.of(a + ", " + b, hiddenA + ", " + b, a + ", " + hiddenB, hiddenA + ", " + hiddenB)
                            .forEach(this::attempt);
                }
            }
        }

        private String hide(ValueType type, String literal) {
            return define("invokestatic Test.hide(%1$s)%1$s, %2$s".formatted(DESCRIPTORS.get(type), literal));
        }

        private void attempt(String operands) {
            String result = define(opcode.mnemonic() + " " + operands);
            log(signature.result(), result);
            if (opcode.mnemonic().contains("cmp")) {
                for (String test : TESTS) {
                    int join = names++;
                    body.append(
                            "if_%s %s, 0 then b%d(1) else b%<d(0)\nb%<d(%%%<d: int):\n".formatted(test, result, join));
                    log(ValueType.INT, "%" + join);
                }
            }
        }

        private void log(ValueType type, String value) {
            define("invokevirtual java/lang/StringBuilder.append(%s)Ljava/lang/StringBuilder;, %%log, %s"
                    .formatted(DESCRIPTORS.get(type), value));
        }

        private String define(String operation) {
            String name = "%" + names++;
            body.append(name).append(" = ").append(operation).append('\n');
            return name;
        }

        String program() {
            String hiders = DESCRIPTORS.entrySet().stream()
                    .map(type -> "method static synchronized hide(%1$s)%1$s {\nentry(%%x: %2$s):\nreturn %%x\n}\n"
                            .formatted(type.getValue(), type.getKey().keyword()))
                    .collect(Collectors.joining());
            return """
                    unstack-ir 1
                    class Test
                    %s
                    method static f()Ljava/lang/Object; {
                    entry:
                    %%log = new java/lang/StringBuilder
                    invokespecial java/lang/StringBuilder.<init>()V, %%log
                    %s
                    return %%log
                    }
                    """.formatted(hiders, body);
        }
    }
}

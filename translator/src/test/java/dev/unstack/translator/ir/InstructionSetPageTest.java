package dev.unstack.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The last section of the page is made from {@link Opcode}. Run with {@code -Dbless=true} to write it anew. */
class InstructionSetPageTest {
    private static final Path PAGE = Path.of("../docs/instruction-set.md");
    private static final String HEADING = "## Opcodes\n";

    @Test
    void thePageListsEveryOpcodeAsItIs() throws IOException {
        String page = Files.readString(PAGE).replace("\r\n", "\n");
        String expected = page.substring(0, page.indexOf(HEADING)) + HEADING + tables();
        if (Boolean.getBoolean("bless")) {
            Files.writeString(PAGE, expected);
        } else {
            assertThat(page).isEqualTo(expected);
        }
    }

    private static String tables() {
        StringBuilder text = new StringBuilder();
        for (Category category : Category.values()) {
            text.append("\n### ")
                    .append(category.name().charAt(0))
                    .append(word(category).substring(1));
            text.append("\n\n| Opcode | Types | Meaning | Effects |\n|---|---|---|---|\n");
            Arrays.stream(Opcode.values())
                    .filter(opcode -> opcode.category() == category)
                    .map(InstructionSetPageTest::row)
                    .forEach(text::append);
        }
        return text.toString();
    }

    private static String row(Opcode opcode) {
        String effects = Arrays.stream(Effect.values())
                .filter(opcode::has)
                .map(InstructionSetPageTest::word)
                .collect(Collectors.joining(", "));
        return "| `%s` | %s | `%s` | %s |\n"
                .formatted(opcode.mnemonic(), types(opcode), opcode.formula().replace("|", "\\|"), effects);
    }

    private static String types(Opcode opcode) {
        Signature signature = opcode.fixedSignature();
        if (signature == null) {
            return "vary";
        }
        String operands = IntStream.range(0, signature.operandCount())
                .mapToObj(i -> signature.operand(i).keyword())
                .collect(Collectors.joining(", "));
        return signature.result() == ValueType.VOID
                ? operands
                : (operands + " → " + signature.result().keyword()).strip();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}

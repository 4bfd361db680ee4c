package dev.unstack.translator.code;

import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Opcode;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Prints the table of {@link ShortForms} for the code on a class path: greedily, each time the form that saves the most
 * bytes at {@code -O1} and {@code -O2} together. Code in loops counts for more, since it is fetched more often. Run it
 * with the class path as its argument.
 */
final class ShortFormSelection {
    /** Longer prefixes would learn the constant-pool indices of particular classes. */
    private static final int LONGEST_PREFIX = 3;

    private static final int LOOP_WEIGHT = 8;

    /** Instructions that look alike to a form: the start of their fields, and whether their nibbles are odd. */
    private record Shape(String start, int parity) {}

    private record Candidate(Opcode opcode, String prefix, long saving) {}

    private final Map<Opcode, Map<Shape, Long>> counts = new EnumMap<>(Opcode.class);
    private final Map<Opcode, SortedSet<String>> chosen = new EnumMap<>(Opcode.class);

    private ShortFormSelection() {}

    public static void main(String[] arguments) {
        ShortFormSelection selection = new ShortFormSelection();
        try (ClassPath path = ClassPath.parse(arguments[0])) {
            ClassHierarchy classes = ClassHierarchy.of(path);
            Translator plain = new Translator(TranslationOptions.at(Level.O1), classes);
            Translator optimising = new Translator(TranslationOptions.at(Level.O2), classes);
            for (String name : path.classNames()) {
                for (MethodInfo method :
                        Objects.requireNonNull(classes.find(name), name).methods()) {
                    if (method.code() != null) {
                        selection.count(plain.translate(method));
                        selection.count(optimising.translate(method));
                    }
                }
            }
        }
        selection.choose();
        selection.chosen.forEach((opcode, prefixes) -> System.out.println(opcode.mnemonic() + " "
                + String.join(
                        " ",
                        prefixes.stream()
                                .map(prefix -> prefix.isEmpty() ? "-" : prefix)
                                .toList())));
    }

    private void count(RegisterCode code) {
        ConstantTable table = new ConstantTable(code.method());
        BitSet inLoops = inLoops(code);
        for (int index = 0; index < code.instructions().size(); index++) {
            RegisterInstruction instruction = code.instructions().get(index);
            long weight = inLoops.get(index) ? LOOP_WEIGHT : 1;
            Nibbles fields = new Nibbles();
            Fields.write(instruction, fields, table);
            StringBuilder start = new StringBuilder();
            for (int i = 0; i < Math.min(fields.length(), LONGEST_PREFIX); i++) {
                start.append(Character.forDigit(fields.get(i), 16));
            }
            // Targets are left out: most take two nibbles, which leaves the parity as it is.
            counts.computeIfAbsent(instruction.opcode(), unused -> new HashMap<>())
                    .merge(new Shape(start.toString(), fields.length() % 2), weight, Long::sum);
        }
    }

    private static BitSet inLoops(RegisterCode code) {
        BitSet inLoops = new BitSet();
        for (int index = 0; index < code.instructions().size(); index++) {
            for (int target : code.instructions().get(index).targets) {
                if (target <= index) {
                    inLoops.set(target, index + 1);
                }
            }
        }
        return inLoops;
    }

    private void choose() {
        Map<Opcode, Candidate> best = new EnumMap<>(Opcode.class);
        counts.keySet().forEach(opcode -> best.put(opcode, bestFor(opcode)));
        for (int form = 0; form < ShortForms.ESCAPE; form++) {
            Candidate winner = best.values().stream()
                    .max(Comparator.comparingLong(Candidate::saving))
                    .orElseThrow();
            chosen.computeIfAbsent(winner.opcode(), unused -> new TreeSet<>()).add(winner.prefix());
            best.put(winner.opcode(), bestFor(winner.opcode()));
        }
    }

    private Candidate bestFor(Opcode opcode) {
        SortedSet<String> taken = chosen.getOrDefault(opcode, new TreeSet<>());
        Map<String, Long> savings = new TreeMap<>();
        counts.getOrDefault(opcode, Map.of()).forEach((shape, count) -> {
            int held = shape.start().length();
            while (held >= 0 && !taken.contains(shape.start().substring(0, held))) {
                held--;
            }
            for (int length = held + 1; length <= shape.start().length(); length++) {
                long saved = count * (bytes(shape, held) - bytes(shape, length));
                savings.merge(shape.start().substring(0, length), saved, Long::sum);
            }
        });
        return savings.entrySet().stream()
                .map(entry -> new Candidate(opcode, entry.getKey(), entry.getValue()))
                .max(Comparator.comparingLong(Candidate::saving))
                .orElse(new Candidate(opcode, "", 0));
    }

    /** The size, give or take a constant, when a form holds so many nibbles; -1 stands for the escape. */
    private static int bytes(Shape shape, int held) {
        int nibbles = 2 * LONGEST_PREFIX + shape.parity();
        return held < 0 ? 1 + (nibbles + 1) / 2 : (nibbles - held + 1) / 2;
    }
}

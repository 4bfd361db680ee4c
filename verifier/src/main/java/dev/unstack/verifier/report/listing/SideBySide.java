package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.measure.trace.CodeListing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Bytecode on the left and a machine's code on the right, both in their own order. As many instructions as that
 * allows stand beside the bytecode that they came from. Package names are left out, to fit a terminal.
 */
final class SideBySide {
    private static final int WIDEST_LEFT = 60;
    private static final String GAP = "   ";

    /** A quoted string, which group 1 keeps, or the package of a class. */
    private static final Pattern PACKAGE =
            Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|(?:(?<![\\w/$])|(?<=L))(?:[a-z]\\w*+/)++");

    private record Row(String left, String right) {}

    private final MethodInfo method;
    private final CodeListing code;
    private final Bytecode bytecode;
    private final List<Row> rows = new ArrayList<>();
    private int offset;

    private SideBySide(MachineCode translated) {
        method = translated.method();
        code = translated.listing().get();
        bytecode = method.requireCode();
    }

    static String of(MachineCode code, Target target) {
        SideBySide listing = new SideBySide(code);
        listing.addRow("bytecode", target.title());
        listing.addInstructions();
        listing.addHandlers();
        listing.addRow(target.sizeOf(listing.bytecode).toString(), code.figures());
        return listing.text();
    }

    private void addInstructions() {
        int[] origins =
                code.lines().stream().mapToInt(line -> line.position().offset()).toArray();
        BitSet aligned = longestAscending(origins);
        for (int index = 0; index < origins.length; index++) {
            String right = MachineCode.numbered(code, index);
            if (aligned.get(index)) {
                addBytecodeBefore(origins[index]);
            }
            addRow(aligned.get(index) && offset == origins[index] ? nextBytecode() : "", right);
        }
        addBytecodeBefore(bytecode.length());
    }

    private void addBytecodeBefore(int end) {
        while (offset < Math.min(end, bytecode.length())) {
            addRow(nextBytecode(), "");
        }
    }

    private String nextBytecode() {
        String line = BytecodeListing.line(method, offset);
        offset = bytecode.next(offset);
        return line;
    }

    /** The indices of a longest strictly ascending subsequence, by patience sorting. */
    private static BitSet longestAscending(int[] values) {
        int[] pileTops = new int[values.length];
        int[] topIndices = new int[values.length];
        int[] previous = new int[values.length];
        int piles = 0;
        for (int i = 0; i < values.length; i++) {
            int found = Arrays.binarySearch(pileTops, 0, piles, values[i]);
            if (found < 0) {
                int pile = -found - 1;
                pileTops[pile] = values[i];
                topIndices[pile] = i;
                previous[i] = pile == 0 ? -1 : topIndices[pile - 1];
                piles = Math.max(piles, pile + 1);
            }
        }
        BitSet chosen = new BitSet();
        for (int i = topIndices[piles - 1]; i >= 0; i = previous[i]) {
            chosen.set(i);
        }
        return chosen;
    }

    private void addHandlers() {
        List<Bytecode.Handler> left = bytecode.handlers();
        List<CodeListing.Handler> right = code.handlers();
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            addRow(
                    i < left.size() ? BytecodeListing.line(left.get(i)) : "",
                    i < right.size() ? right.get(i).text() : "");
        }
    }

    private void addRow(String left, String right) {
        rows.add(new Row(withoutPackages(left), withoutPackages(right)));
    }

    private static String withoutPackages(String line) {
        return line.contains("/") ? PACKAGE.matcher(line).replaceAll("$1") : line;
    }

    private String text() {
        int width = rows.stream()
                .mapToInt(row -> row.left().length())
                .filter(length -> length <= WIDEST_LEFT)
                .max()
                .orElse(0);
        StringBuilder text = new StringBuilder(BytecodeListing.title(method)).append('\n');
        for (Row row : rows) {
            text.append("  ").append(row.left());
            if (!row.right().isEmpty()) {
                boolean fits = row.left().length() <= width;
                text.append(fits ? " ".repeat(width - row.left().length()) : "\n  " + " ".repeat(width));
                text.append(GAP).append(row.right());
            }
            text.append('\n');
        }
        return text.toString();
    }
}

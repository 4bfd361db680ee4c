package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.report.Table;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A line {@code NAME: PROGRAM ARGUMENTS} of a suite file.
 *
 * @param place the file and the line's number, as messages start
 * @param words what follows the colon, split as in an argument file
 */
record SuiteLine(String place, String name, List<String> words) {
    /** The lines that are neither blank nor comments. There is at least one, and no two have the same name. */
    static List<SuiteLine> allIn(Path file) {
        Map<String, SuiteLine> byName = new LinkedHashMap<>();
        List<String> texts = ArgumentFile.textOf(file, "suite file")
                .lines()
                .map(String::strip)
                .toList();
        for (int index = 0; index < texts.size(); index++) {
            String text = texts.get(index);
            if (text.isEmpty() || text.startsWith("#")) {
                continue;
            }
            SuiteLine line = parse(file + ", line " + (index + 1), text);
            if (byName.putIfAbsent(line.name, line) != null) {
                throw new BadInputException(
                        line.place + ": an earlier line already has the name " + Table.printable(line.name));
            }
        }
        if (byName.isEmpty()) {
            throw new BadInputException(file + ": names no program; each line is NAME: PROGRAM ARGUMENTS");
        }
        return List.copyOf(byName.values());
    }

    private static SuiteLine parse(String place, String text) {
        int colon = text.indexOf(':');
        // In a line that starts with an option, a colon is that of a class path.
        if (colon <= 0 || text.startsWith("-")) {
            throw new BadInputException(place + ": expected NAME: PROGRAM ARGUMENTS");
        }
        return new SuiteLine(place, text.substring(0, colon).strip(), ArgumentFile.split(text.substring(colon + 1)));
    }
}

package dev.unstack.verifier.tool;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A tool that is a command line, in which {@code {in}} and {@code {out}} stand for two paths. */
public record ShellTool(String command) implements Tool {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(in|out)}");

    public ShellTool {
        if (!command.contains("{in}") || !command.contains("{out}")) {
            throw new BadInputException("--through " + command
                    + ": the command needs {in}, the jar that it reads, and {out}, the jar or folder that it writes");
        }
    }

    /** The command line for two paths. */
    public String line(Path in, Path out) {
        return PLACEHOLDER
                .matcher(command)
                .replaceAll(place ->
                        Matcher.quoteReplacement(Shell.quote(place.group(1).equals("in") ? in : out)));
    }

    @Override
    public Outcome apply(Path in, Path out, Duration time) throws IOException {
        return Shell.run(line(in, out), time);
    }
}

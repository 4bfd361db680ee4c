package dev.unstack.verifier.cli;

import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The text of {@code --help} and {@code --version}. */
final class HelpPage {
    private static final int WIDTH = 100;

    private HelpPage() {}

    static String version() {
        return "unstack "
                + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    static String overview(List<UnstackCommand> commands) {
        StringBuilder page = new StringBuilder("""
                Usage: unstack COMMAND [OPTIONS] ...
                Runs JVM bytecode on a stack machine and on a register machine, and compares the two.

                Commands:
                """);
        for (UnstackCommand command : commands) {
            page.append("  %-11s%s%n"
                    .formatted(
                            command.name(),
                            command.getClass().getAnnotation(Command.class).description()[0]));
        }
        return page.append("""

                Try:  unstack compare examples/Arithmetic.java
                      unstack COMMAND --help
                      unstack --version
                """).toString();
    }

    static String of(UnstackCommand command) {
        CommandLine parser = command.longOptions().parser();
        CommandSpec spec = parser.getCommandSpec();
        spec.name("unstack " + command.name())
                .usageMessage()
                .width(WIDTH)
                .longOptionsMaxWidth(26)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .optionListHeading("%nOptions:%n");
        if (command.takesProgram()) {
            spec.usageMessage()
                    .customSynopsis(spec.name()
                            + " [OPTIONS] (MAIN | -jar FILE | File.java | File.class | File.ir) [ARGUMENTS]");
        }
        StringBuilder page = new StringBuilder(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
        page.append("%nOptions in the style of java:%n".formatted());
        for (JavaOption option : JavaOption.values()) {
            if (option.affects(command)) {
                page.append("  %-27s%s%n".formatted(option.syntax(), option.description()));
            }
        }
        return page.toString();
    }
}

package dev.unstack.verifier.cli;

import dev.unstack.verifier.run.JavaOption;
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
        return "unstack " + versionNumber();
    }

    static String versionNumber() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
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
                            + " [OPTIONS] (MAIN | -jar FILE | -m MODULE | File.java|.class|.ir) [ARGUMENTS]");
        }
        StringBuilder page = new StringBuilder(parser.getUsageMessage(CommandLine.Help.Ansi.OFF));
        page.append("%nOptions in the style of java:%n".formatted());
        for (JavaOption option : JavaOption.values()) {
            if (affects(option, command)) {
                page.append("  %-26s %s%n".formatted(option.syntax(), option.description()));
            }
        }
        return page.toString();
    }

    /** Whether an option changes what a command does. */
    private static boolean affects(JavaOption option, UnstackCommand command) {
        return switch (option) {
            case LEVEL, CLASS_PATH, ARGUMENT_FILE, JVM, MODULE_ACCESS -> true;
            case JAR, MODULE_PATH, MODULE, PATCH_MODULE, SOURCE, SYSTEM_LOADER, STACK_SIZE, ASSERTIONS ->
                command.takesProgram();
            case MODE, COMPILER, THRESHOLD -> command instanceof RunCommand || command instanceof ComparingCommand;
            case JDK -> command instanceof MachineCommand || command instanceof CompareCommand;
            case VERBOSE_CLASS, PRINT_COMPILATION -> command instanceof RunCommand;
        };
    }
}

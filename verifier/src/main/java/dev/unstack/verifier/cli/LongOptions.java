package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** A command's own options, as picocli sees them. */
final class LongOptions {
    private final CommandLine parser;

    LongOptions(UnstackCommand command) {
        parser = new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setAllowOptionsAsOptionParameters(false);
    }

    CommandLine parser() {
        return parser;
    }

    /** Whether the word after this one is its value. */
    boolean takesValue(String word) {
        OptionSpec option = parser.getCommandSpec().optionsMap().get(word);
        return option != null && option.arity().min() > 0;
    }

    /** Sets the command's annotated fields. */
    void assign(List<String> words) {
        try {
            for (OptionSpec option :
                    parser.parseArgs(words.toArray(String[]::new)).matchedOptions()) {
                List<String> values =
                        option.originalStringValues().stream().distinct().toList();
                if (!option.isMultiValue() && values.size() > 1) {
                    throw new BadInputException(
                            option.longestName() + " is given more than once: " + String.join(" and ", values));
                }
            }
        } catch (ParameterException e) {
            throw new BadInputException(e.getMessage() + "; see unstack " + parser.getCommandName() + " --help", e);
        }
    }
}

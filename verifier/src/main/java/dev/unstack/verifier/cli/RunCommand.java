package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = RunCommand.NAME, description = "Run a program on one engine.")
final class RunCommand extends UnstackCommand {
    static final String NAME = "run";

    @Override
    int execute() throws IOException {
        throw new BadInputException(program().mainClass() + ": this build has no engine to run it on");
    }
}

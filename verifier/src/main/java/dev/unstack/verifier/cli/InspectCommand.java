package dev.unstack.verifier.cli;

import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.report.Table;
import dev.unstack.verifier.report.listing.Inspection;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.stack.StackEngine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "inspect", description = "Show a class as the VM holds it: constant pool, methods, calls and vtable.")
final class InspectCommand extends UnstackCommand {
    @Option(
            names = "--class",
            paramLabel = "NAME",
            order = 1,
            description = "Show this class of the program, and not its main class. May be repeated.")
    private List<String> classNames = new ArrayList<>();

    @Override
    int execute() throws IOException {
        Program program = program();
        if (!program.arguments().isEmpty()) {
            throw new BadInputException(
                    "inspect runs nothing, so '" + program.arguments().get(0)
                            + "' cannot be an argument; options go before the program, and --class names a class");
        }
        try (ClassPath classes = program.openClasses();
                VirtualMachine vm = new VirtualMachine(program.vmOptions(classes), new StackEngine())) {
            String separator = "";
            for (String name : classNames.isEmpty() ? List.of(program.mainClass()) : classNames) {
                GuestClass guest = vm.load(name);
                List<Inspection.Section> sections = Inspection.of(guest);
                out().println(separator + Table.printable(heading(guest)));
                sections.stream().filter(section -> !section.rows().isEmpty()).forEach(this::print);
                separator = System.lineSeparator();
            }
        }
        return ExitStatus.DONE;
    }

    private static String heading(GuestClass guest) {
        String interfaces =
                guest.directInterfaces().stream().map(String::valueOf).collect(Collectors.joining(", "));
        if (guest.isInterface()) {
            return "interface " + guest + (interfaces.isEmpty() ? "" : " extends " + interfaces);
        }
        return "class " + guest + " extends " + guest.superclass()
                + (interfaces.isEmpty() ? "" : " implements " + interfaces);
    }

    private void print(Inspection.Section section) {
        out().println();
        out().println(section.title());
        Table table = new Table(section.headings().toArray(String[]::new)).allText();
        section.rows().forEach(row -> table.row(row.toArray(String[]::new)));
        table.print(out());
    }
}

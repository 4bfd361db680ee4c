package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.text.IrPrinter;
import java.util.List;

/** All the classes as one document of IR text, which can be saved, edited and read back. */
final class IrListing extends Listing {
    private final Stage stage;

    IrListing(Stage stage) {
        this.stage = stage;
    }

    @Override
    public String preamble() {
        return IrPrinter.print(new Program(List.of(), List.of()));
    }

    @Override
    String show(ClassFile file, List<MachineCode> methods, Translator translator) {
        List<Function> functions = methods.stream()
                .map(code -> function(code.method(), translator))
                .toList();
        return IrPrinter.print(new Program(List.of(file), functions))
                .substring(preamble().length());
    }

    /** Passes and code generation change a function in place, so the one that is shown is made afresh. */
    Function function(MethodInfo method, Translator translator) {
        Function function = translator.lift(method);
        if (stage == Stage.OPTIMISED) {
            translator.optimise(function);
        }
        return function;
    }
}

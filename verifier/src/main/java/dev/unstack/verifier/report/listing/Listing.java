package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.text.Dot;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** What is shown of each class. Threads share it. */
public abstract class Listing {
    /** The text for a class, given the code of those methods that are wanted and that translated. */
    abstract String show(ClassFile file, List<MachineCode> methods, Translator translator);

    /** What stands once, before the first class. */
    public String preamble() {
        return "";
    }

    public static Listing none() {
        return eachMethod((code, translator) -> "", "");
    }

    public static Listing sideBySide(Target target) {
        return eachMethod((code, translator) -> SideBySide.of(code, target), "\n");
    }

    public static Listing of(Stage stage, Target target) {
        return switch (stage) {
            case BYTECODE -> eachMethod((code, translator) -> BytecodeListing.text(code.method(), target), "\n");
            case SSA, OPTIMISED -> new IrListing(stage);
            case REGISTERS ->
                eachMethod(
                        (code, translator) -> BytecodeListing.title(code.method()) + "\n" + target.title() + ": "
                                + code.figures() + "\n" + code.text().indent(2),
                        "\n");
        };
    }

    /** One graph for each method, in Graphviz's DOT language. */
    public static Listing graphs(Stage stage) {
        return eachMethod(
                (code, translator) -> switch (stage) {
                    case BYTECODE -> BytecodeListing.graph(code.method());
                    case SSA, OPTIMISED -> Dot.of(new IrListing(stage).function(code.method(), translator));
                    case REGISTERS -> code.graph();
                },
                "\n");
    }

    private static Listing eachMethod(BiFunction<MachineCode, Translator, String> view, String ending) {
        return new Listing() {
            @Override
            String show(ClassFile file, List<MachineCode> methods, Translator translator) {
                return methods.stream()
                        .map(code -> view.apply(code, translator) + ending)
                        .collect(Collectors.joining());
            }
        };
    }
}

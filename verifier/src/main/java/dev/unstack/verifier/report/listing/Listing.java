package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.text.Dot;
import java.util.List;
import java.util.function.BiFunction;

/** What is shown of each class. Threads share it. */
public interface Listing {
    /** The text for a class, given the code of those methods that are wanted and that translated. */
    String show(ClassFile file, List<RegisterCode> methods, Translator translator);

    /** What stands once, before the first class. */
    default String preamble() {
        return "";
    }

    static Listing none() {
        return (file, methods, translator) -> "";
    }

    static Listing sideBySide(String level) {
        return eachMethod((code, translator) -> SideBySide.of(code, level));
    }

    static Listing of(Stage stage, String level) {
        return switch (stage) {
            case BYTECODE -> eachMethod((code, translator) -> BytecodeListing.text(code.method()));
            case SSA, OPTIMISED -> new IrListing(stage);
            case REGISTERS ->
                eachMethod((code, translator) -> BytecodeListing.title(code.method()) + "\nregister code " + level
                        + ": " + SideBySide.figures(code) + "\n"
                        + RegisterText.of(code).indent(2));
        };
    }

    /** One graph for each method, in Graphviz's DOT language. */
    static Listing graphs(Stage stage) {
        return eachMethod((code, translator) -> switch (stage) {
            case BYTECODE -> BytecodeListing.graph(code.method());
            case SSA, OPTIMISED -> Dot.of(new IrListing(stage).function(code.method(), translator));
            case REGISTERS -> RegisterText.dot(code);
        });
    }

    private static Listing eachMethod(BiFunction<RegisterCode, Translator, String> view) {
        return (file, methods, translator) -> {
            StringBuilder text = new StringBuilder();
            for (RegisterCode code : methods) {
                text.append(view.apply(code, translator)).append('\n');
            }
            return text.toString();
        };
    }
}

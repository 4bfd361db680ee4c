package dev.unstack.verifier.grade;

import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ssa.SsaDestruction;
import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.function.ToLongFunction;

/** Counts the block parameters of a program's methods, the entries' aside: the score of SSA construction. */
final class Parameters {
    private Parameters() {}

    /** What it takes to give every variable a parameter at every join. */
    static long atEveryJoin(ClassFiles classes) {
        return sum(TranslationOptions.at(Level.O1), classes, function -> {
            SsaDestruction.run(function);
            long joins = function.blocks().stream()
                    .filter(block -> block.predecessors().size() > 1)
                    .count();
            return joins * function.mutableVariables().size();
        });
    }

    static long after(TranslationOptions pipeline, ClassFiles classes) {
        return sum(
                pipeline,
                classes,
                function -> function.blocks().stream()
                        .skip(1)
                        .mapToLong(block -> block.parameters().size())
                        .sum());
    }

    private static long sum(TranslationOptions pipeline, ClassFiles classes, ToLongFunction<Function> count) {
        Translator translator = new Translator(pipeline, ClassHierarchy.of(classes));
        long total = 0;
        for (MethodInfo method : classes.methods()) {
            Function function = translator.lift(method);
            translator.optimise(function);
            total += count.applyAsLong(function);
        }
        return total;
    }
}

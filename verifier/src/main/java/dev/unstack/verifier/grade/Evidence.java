package dev.unstack.verifier.grade;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.lift.Lifter;
import dev.unstack.translator.text.IrPrinter;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.fuzz.Listing;
import dev.unstack.verifier.fuzz.Reproducer;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Words a 0: why, and the program that shows it. */
final class Evidence {
    private Evidence() {}

    static Grade of(String program, Judgement judgement, ClassFiles classes) {
        List<String> lines = new ArrayList<>(difference(judgement));
        lines.addAll(List.of("", program + ":"));
        lines.addAll(Listing.of(classes));
        return Grade.wrong(reason(program, judgement), lines);
    }

    static Grade shrunk(Grade unshrunk, String program, Reproducer reproducer) {
        List<String> lines = new ArrayList<>(reproducer.lines());
        lines.add("");
        lines.add(program + ", shrunk from " + reproducer.originalSize() + " bytecodes to "
                + reproducer.classes().instructionCount() + ":");
        lines.addAll(Listing.of(reproducer.classes()));
        return Grade.wrong(unshrunk.reason(), lines);
    }

    static Grade ofFrontEnd(String program, Judgement judgement, ClassFiles compiled) {
        List<String> lines = new ArrayList<>(List.of("stack runs javac's code, and register runs the submission's."));
        lines.addAll(difference(judgement));
        for (MethodInfo method : compiled.methods()) {
            lines.add("");
            lines.addAll(IrPrinter.method(Lifter.lift(method), false).lines().toList());
        }
        return Grade.wrong(reason(program, judgement), lines);
    }

    private static List<String> difference(Judgement judgement) {
        DifferingPair pair = judgement.differingPair();
        return pair == null ? List.of(judgement.reason()) : pair.lines();
    }

    private static String reason(String program, Judgement judgement) {
        for (Outcome outcome : judgement.outcomes().values()) {
            if (outcome.ending() == Ending.FAILED) {
                // The first line is "CLASS: cannot translate METHOD: in STAGE: CAUSE".
                String failure = outcome.errors().text().lines().findFirst().orElse(outcome.summary());
                return "it fails on " + program + ": "
                        + failure.replace(TranslationException.class.getName() + ": ", "");
            } else if (outcome.ending() == Ending.OUT_OF_STEPS) {
                return "it makes " + program + " run for ever";
            }
        }
        return "it changes what " + program + " does";
    }
}

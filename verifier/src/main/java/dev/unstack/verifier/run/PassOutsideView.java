package dev.unstack.verifier.run;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.verifier.run.files.View;

/** A pass runs on the program's threads, but a file that it writes, such as a log, is not the program's doing. */
record PassOutsideView(Pass pass) implements Pass {
    /** Our own passes write none, and one that is being graded is to change no file. */
    static Pass ifForeign(Pass pass) {
        String type = pass.getClass().getName();
        return type.startsWith("dev.unstack.translator.") || type.startsWith("dev.unstack.verifier.grade.")
                ? pass
                : new PassOutsideView(pass);
    }

    @Override
    public String name() {
        return pass.name();
    }

    @Override
    public boolean run(Function function, PassContext context) {
        View.Visit outside = View.stepOutside();
        try {
            return pass.run(function, context);
        } finally {
            outside.close();
        }
    }
}

package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.translator.code.TranslationOptions;
import java.util.List;

/** Looks into the runs of our own engines. */
public interface Probe {
    /** Looks at nothing. */
    Probe NONE = new Probe() {};

    default boolean watches(OwnEngine engine) {
        return true;
    }

    /** May turn on counting or add an observer. */
    default VmOptions configure(VmOptions options) {
        return options;
    }

    /** May add a listener. */
    default TranslationOptions configure(TranslationOptions pipeline) {
        return pipeline;
    }

    /** Is shown the code of each method that ran, once the run has ended. */
    default void inspect(List<Code> executed) {}
}

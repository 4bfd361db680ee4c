package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.measure.MachineEngines;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of our own engines. If its pipeline checks the IR after each pass, the passes are not trusted, and the VM checks
 * types as well.
 *
 * @param compiler how the JIT takes part, or null if it does not
 * @param counting how its runs are counted, or null if they are not
 * @param listsCode whether a counted run also lists the code that it ran most
 */
public record OwnEngine(
        Machine machine,
        TranslationOptions pipeline,
        @Nullable JitOptions compiler,
        @Nullable Counting counting,
        boolean listsCode)
        implements Contender {
    /** The reference. */
    public static final OwnEngine STACK = of(Machine.STACK, TranslationOptions.at(Level.O0));

    public static OwnEngine of(Machine machine, TranslationOptions pipeline) {
        return new OwnEngine(machine, pipeline, null, null, false);
    }

    public static OwnEngine register(TranslationOptions pipeline) {
        return of(Machine.REGISTER, pipeline);
    }

    public OwnEngine withPipeline(TranslationOptions other) {
        return new OwnEngine(machine, other, compiler, counting, listsCode);
    }

    public OwnEngine withPasses(List<Pass> passes) {
        return withPipeline(pipeline.withPasses(passes));
    }

    public OwnEngine withCompiler(@Nullable JitOptions options) {
        return new OwnEngine(machine, pipeline, options, counting, listsCode);
    }

    public OwnEngine counted(Encoding measuredIn) {
        return counted(Counting.in(measuredIn));
    }

    public OwnEngine counted(Counting how) {
        return new OwnEngine(machine, pipeline, compiler, how, listsCode);
    }

    public OwnEngine uncounted() {
        return new OwnEngine(machine, pipeline, compiler, null, false);
    }

    public OwnEngine listingCode(boolean lists) {
        return new OwnEngine(machine, pipeline, compiler, counting, lists);
    }

    /** Whether it runs what the translator makes, and not the class file's own bytecode. */
    public boolean translates() {
        return !machine.equals(Machine.STACK);
    }

    /** What its code is measured in, or null if its runs are not counted. */
    public @Nullable Encoding encoding() {
        return counting == null ? null : counting.encoding();
    }

    public boolean compiles() {
        return compiler != null;
    }

    public List<String> passNames() {
        return pipeline.passes().stream().map(Pass::name).toList();
    }

    /** Whether the pipeline is just that of its level. */
    public boolean hasStandardPasses() {
        return passNames()
                .equals(register(TranslationOptions.at(pipeline.level())).passNames());
    }

    /** An engine for one VM. */
    public Engine newEngine() {
        TranslationOptions options = pipeline.withPasses(
                pipeline.passes().stream().map(PassOutsideView::ifForeign).toList());
        return compiler == null ? MachineEngines.of(machine, options) : new MixedEngine(options, compiler);
    }

    @Override
    public String key() {
        return compiles() ? "jit" : machine.name();
    }

    @Override
    public String name() {
        if (compiles() || !translates()) {
            return key();
        } else if (hasStandardPasses()) {
            return key() + " " + pipeline.level().flag();
        }
        List<String> standard = register(TranslationOptions.at(Level.O2)).passNames();
        boolean extendsO2 = Collections.indexOfSubList(passNames(), standard) == 0;
        return key() + " " + (extendsO2 ? Level.O2 : Level.O1).flag()
                + (passNames().isEmpty() ? "" : "+passes");
    }

    @Override
    public String description() {
        if (compiles()) {
            return "the JIT";
        } else if (machine.equals(Machine.REGISTER)) {
            return "the register VM";
        }
        return translates() ? machine.name() : "the stack interpreter";
    }
}

package dev.unstack.verifier.compare;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.verifier.measure.MethodName;
import dev.unstack.verifier.measure.trace.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a child process is asked to do.
 *
 * @param staticMethods methods to measure on the register machine even if it never enters them, having inlined them
 * @param traced the steps to record, if that is the task
 */
record EngineRequest(
        Task task,
        EngineKind engine,
        Program program,
        TranslationSettings translation,
        @Nullable JitSettings jit,
        long maxSteps,
        List<MethodName> staticMethods,
        @Nullable Selection traced) {
    enum Task {
        /** One run, counted unless the JIT takes part. */
        RUN,
        /** One run on the register interpreter, which also lists the code that it ran most. */
        RUN_AND_LIST,
        /** Many runs, with counting off. */
        TIME,
        /** Many runs, in search of the cause of a difference from the stack interpreter. */
        DIAGNOSE,
        /** One run, as far as the last step that is to be recorded. */
        TRACE
    }

    EngineRequest tracing(Selection selection) {
        return new EngineRequest(task, engine, program, translation, jit, maxSteps, List.of(), selection);
    }

    VmOptions options(ClassSource classes) {
        return Machines.options(program, classes, translation);
    }

    VirtualMachine start(VmOptions options) {
        return Machines.start(program, options, Machines.engine(engine, translation, jit));
    }
}

package dev.unstack.verifier.compare;

import dev.unstack.regvm.runtime.VirtualMachine;
import dev.unstack.regvm.runtime.VmOptions;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.verifier.measure.MethodName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a child process is asked to do.
 *
 * @param staticMethods methods to measure on the register machine even if it never enters them, having inlined them
 */
record EngineRequest(
        Task task,
        EngineKind engine,
        Program program,
        TranslationSettings translation,
        @Nullable JitSettings jit,
        long maxSteps,
        List<MethodName> staticMethods) {
    enum Task {
        /** One run, counted unless the JIT takes part. */
        RUN,
        /** Many runs, with counting off. */
        TIME,
        /** Many runs, in search of the cause of a difference from the stack interpreter. */
        DIAGNOSE
    }

    VmOptions options(ClassSource classes) {
        return Machines.options(program, classes, translation);
    }

    VirtualMachine start(VmOptions options) {
        return Machines.start(program, options, Machines.engine(engine, translation, jit));
    }
}

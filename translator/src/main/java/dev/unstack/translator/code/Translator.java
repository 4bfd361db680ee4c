package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.CheckedAllocator;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.allocate.SlotAllocation;
import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.lift.Lifter;
import dev.unstack.translator.lift.SlotForm;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.pass.PassContexts;
import dev.unstack.translator.pass.StandardPasses;
import dev.unstack.translator.ssa.SsaConstruction;
import java.util.List;

/**
 * Takes verified methods to register code in three steps: {@link #lift}, {@link #optimise} and {@link #generate}. Each
 * throws {@link TranslationException} if it fails. It runs none of its input, and threads may share it.
 */
public final class Translator {
    private static final String LIFTING = "lifting";
    private static final String GENERATION = "code generation";

    private static final Lowering PLAIN = new Lowering() {
        @Override
        public boolean isPlain() {
            return true;
        }
    };

    private final TranslationOptions options;
    private final Lowering machine;
    private final PassContexts contexts;

    /** Makes a translator whose passes see other classes through a hierarchy. */
    public Translator(TranslationOptions options, ClassHierarchy hierarchy) {
        this(options, PLAIN, new PassContexts(hierarchy));
    }

    private Translator(TranslationOptions options, Lowering machine, PassContexts contexts) {
        this.machine = machine;
        this.options = options;
        this.contexts = contexts;
    }

    /** {@return a translator with other options, which shares what this one has learnt about the classes} */
    public Translator withOptions(TranslationOptions newOptions) {
        return new Translator(newOptions, machine, contexts);
    }

    /** {@return a translator like this one, whose code is for another register machine} */
    public Translator forMachine(Lowering newMachine) {
        return new Translator(options, newMachine, contexts);
    }

    /** {@return the register code of a method that has code} */
    public RegisterCode translate(MethodInfo method) {
        if (options.level() == Level.O0 && options.passes().isEmpty() && method.writtenIr() == null) {
            return translateNaively(method);
        }
        Function function = lift(method);
        optimise(function);
        return generate(function);
    }

    private RegisterCode translateNaively(MethodInfo method) {
        try {
            SlotForm form = Lifter.liftWithMoves(method);
            Function function = checked(form.function());
            removeIdleHandlers(function);
            LoopDepths depths = new LoopDepths(function);
            Allocation allocation = machine.isPlain()
                    ? new SlotAllocation(form.function(), form.slotById())
                    : allocate(function, depths);
            return emit(function, allocation, depths);
        } catch (RuntimeException e) {
            throw new TranslationException(method, LIFTING, e);
        }
    }

    /** {@return the SSA form of a method that has code, before any pass} */
    public Function lift(MethodInfo method) {
        try {
            return checked(Lifter.lift(method));
        } catch (RuntimeException e) {
            throw new TranslationException(method, LIFTING, e);
        }
    }

    /** Runs the pipeline of passes on a function, after putting any mutable variables into SSA form. */
    public void optimise(Function function) {
        leaveVariables(function);
        PassContext context = contexts.of(function, options.profile(), options.neverInlined());
        for (int index = 0; index < options.passes().size(); index++) {
            if (options.filter().allows(function.method(), index)) {
                run(options.passes().get(index), index, function, context);
            }
        }
    }

    private void run(Pass pass, int index, Function function, PassContext context) {
        options.listener().before(function, pass, index);
        boolean changed;
        try {
            changed = pass.run(function, context);
            // Only our own passes are taken at their word that nothing has changed.
            if (options.checksEachPass()
                    && (changed || !StandardPasses.optimising().contains(pass))) {
                IrChecker.check(function);
            }
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            throw new TranslationException(function.method(), pass.name(), e);
        }
        String skipReason = context.takeSkipReason();
        if (skipReason != null) {
            options.listener().skipped(function, pass, skipReason);
        }
        options.listener().after(function, pass, index, changed);
    }

    /** {@return the register code of a function} The function keeps its meaning, but may be tidied on the way. */
    public RegisterCode generate(Function function) {
        leaveVariables(function);
        try {
            removeIdleHandlers(function);
            IncrementSinking.run(function);
            LoopDepths depths = new LoopDepths(function);
            return emit(function, allocate(function, depths), depths);
        } catch (RuntimeException e) {
            throw new TranslationException(function.method(), GENERATION, e);
        }
    }

    /** Asks first, so that a run of bytecode never loads the construction. */
    private static void leaveVariables(Function function) {
        if (!function.mutableVariables().isEmpty()) {
            SsaConstruction.run(function);
        }
    }

    private Allocation allocate(Function function, LoopDepths depths) {
        Allocator pluggedIn = options.allocator();
        int registers = machine.addressing().registers();
        return pluggedIn == null || registers == Addressing.THREE_ADDRESS.registers()
                ? machine.allocate(function, depths)
                : new CheckedAllocator(pluggedIn).allocate(function, registers);
    }

    private RegisterCode emit(Function function, Allocation allocation, LoopDepths depths) {
        Emitter emitter = new Emitter(function, allocation, depths, laysOutBlocks());
        RegisterCode code = machine.rewrite(emitter.emit(machine.addressing()));
        RuleChecker.check(code, machine);
        if (options.checksEachPass() || !machine.isPlain()) {
            ReadChecker.check(code, function);
        }
        return code;
    }

    /** Copying tails finishes the work of that pass, but has to wait until the moves are known. */
    private boolean laysOutBlocks() {
        List<Pass> passes = options.passes();
        return !passes.isEmpty() && passes.get(passes.size() - 1).name().equals("layout");
    }

    private Function checked(Function function) {
        if (options.checksEachPass()) {
            IrChecker.check(function);
        }
        return function;
    }

    /** A handler edge from a block that cannot throw has no instruction to start from. */
    private static void removeIdleHandlers(Function function) {
        if (function.removeIdleHandlers()) {
            function.pruneParameters();
        }
    }
}

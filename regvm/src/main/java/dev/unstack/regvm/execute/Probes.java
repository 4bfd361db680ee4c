package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.function.Predicate;

/** Puts into a method's code the probes that its flags and the VM's options call for. */
final class Probes {
    private Probes() {}

    static void insert(Code code, VmOptions options) {
        Observer observer = options.observer();
        if (observer != null && !code.method.owner().isAdapter()) {
            Hook watcher = code.isOfJdk() ? new NeverStopping(new Watcher(observer)) : new Watcher(observer);
            for (int index = Operation.PROLOGUE; index < code.instructionCount(); index++) {
                code.insert(Operation.probe(code, index, Operation.HOOK, watcher));
            }
        }
        if (options.stepLimit() != VmOptions.NO_STEP_LIMIT && !code.isOfJdk()) {
            chargeEachBlock(code);
        }
        if (code.method.info().isSynchronized() && !code.method.info().isClassInitialiser()) {
            code.insert(Operation.probe(code, Operation.PROLOGUE, Operation.HOOK, new MethodLock()));
        }
        if (options.counts()) {
            Predicate<MethodInfo> region = options.countedRegion();
            if (region != null) {
                code.insert(Operation.probe(code, Operation.PROLOGUE, Operation.HOOK, new RegionEntry()));
            }
            code.counters = new Counters(code, region == null || region.test(code.method.info()));
        }
    }

    private static void chargeEachBlock(Code code) {
        int count = code.instructionCount();
        Hook refill = new StepRefill();
        int end = count;
        for (int index = count - 1; index >= 0; index--) {
            if (code.startsBlock(index)) {
                Operation charge = Operation.probe(code, index, Operation.CHARGE, refill);
                charge.c = end - index;
                code.insert(charge);
                end = index;
            }
        }
    }

    private static Signal goOn(Frame frame) {
        frame.at = frame.at.next;
        return Signal.NEXT;
    }

    private record Watcher(Observer observer) implements Hook {
        @Override
        public Signal run(Frame frame) {
            try {
                if (frame.index() == Operation.PROLOGUE) {
                    frame.signalsReturn = true;
                    observer.entered(frame);
                } else {
                    observer.executing(frame);
                }
            } catch (RuntimeException e) {
                throw frame.stack.vm.process().stop(Ending.FAILED, e);
            }
            return goOn(frame);
        }
    }

    /** Where a watcher stops the program, the JDK's code goes on unwatched, until it comes to the program's. */
    private record NeverStopping(Watcher watcher) implements Hook {
        @Override
        public Signal run(Frame frame) {
            try {
                return frame.stack.vm.process().isAbandoned() ? goOn(frame) : watcher.run(frame);
            } catch (Halt stopped) {
                return goOn(frame);
            }
        }
    }

    private static final class RegionEntry implements Hook {
        @Override
        public Signal run(Frame frame) {
            Counters.locate(frame);
            return goOn(frame);
        }
    }

    private static final class StepRefill implements Hook {
        @Override
        public Signal run(Frame frame) {
            CallStack stack = frame.stack;
            stack.steps += stack.vm.process().grantSteps(-stack.steps);
            return goOn(frame);
        }
    }

    private static final class MethodLock implements Hook {
        @Override
        public Signal run(Frame frame) throws Throwable {
            GuestMethod method = frame.method();
            return Interpreter.runLocked(
                    frame, method.isStatic() ? method.owner().type() : frame.references[0]);
        }
    }
}

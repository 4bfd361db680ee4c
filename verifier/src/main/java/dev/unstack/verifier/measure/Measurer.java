package dev.unstack.verifier.measure;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.RegisterCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;

/** Multiplies how often each instruction ran by what it costs. */
public final class Measurer {
    private Measurer() {}

    /**
     * The figures of a VM that has run with counting on.
     *
     * @param alsoWanted methods whose static figures are wanted even if this VM never entered them, having inlined them
     */
    public static Measurement measure(VirtualMachine vm, Collection<MethodName> alsoWanted) {
        List<MethodMeasurement> methods = new ArrayList<>();
        Set<MethodName> missing = new LinkedHashSet<>(alsoWanted);
        for (Code code : vm.executions()) {
            if (code.timesEntered() > 0) {
                MethodMeasurement method = measure(code);
                methods.add(method);
                missing.remove(method.method());
            }
        }
        Map<String, GuestClass> loaded = new HashMap<>();
        for (GuestClass guest : vm.methodArea().classes()) {
            loaded.putIfAbsent(guest.file().name(), guest);
        }
        for (MethodName name : missing) {
            try {
                GuestClass owner = loaded.computeIfAbsent(name.owner(), vm::load);
                GuestMethod method = owner.declaredMethod(name.name(), name.descriptor());
                if (method != null && method.hasCode()) {
                    methods.add(measure(vm.engine().prepare(method)));
                }
            } catch (BadInputException madeAtRunTime) {
                // The other run made this class up under a name that this one did not use. It counts on neither side.
            }
        }
        return new Measurement(methods);
    }

    private static MethodMeasurement measure(Code code) {
        return code instanceof RegisterMethod register ? onRegisters(code, register.registerCode()) : onStack(code);
    }

    private static MethodMeasurement onStack(Code code) {
        MethodInfo method = code.method.info();
        Bytecode bytecode = method.requireCode();
        Figures.Tally tally = new Figures.Tally();
        long[] executions = new long[bytecode.length()];
        for (int index = 0, offset = 0; offset < bytecode.length(); index++, offset = bytecode.next(offset)) {
            executions[offset] = code.timesExecuted(index);
            add(
                    tally,
                    StackCosts.at(method, offset),
                    bytecode.next(offset) - offset,
                    executions[offset],
                    code.timesThrown(index));
        }
        return new MethodMeasurement(MethodName.of(method), code.timesEntered(), tally.figures(), executions);
    }

    private static MethodMeasurement onRegisters(Code code, RegisterCode registers) {
        MethodInfo method = code.method.info();
        Figures.Tally tally = new Figures.Tally();
        long[] executions = new long[registers.instructions().size()];
        for (int index = 0; index < executions.length; index++) {
            executions[index] = code.timesExecuted(index);
            add(
                    tally,
                    Cost.of(registers.instructions().get(index)),
                    registers.encodedSize(index),
                    executions[index],
                    code.timesThrown(index));
        }
        // Copying the arguments into the frame takes no dispatch, but it is work. On the stack, pushing them was that.
        int arguments = Type.getArgumentCount(method.descriptor()) + (method.isStatic() ? 0 : 1);
        tally.add(Metric.FRAME_WRITES, arguments * code.timesEntered());
        return new MethodMeasurement(MethodName.of(method), code.timesEntered(), tally.figures(), executions);
    }

    private static void add(Figures.Tally tally, Cost cost, int bytes, long executed, long thrown) {
        tally.add(Metric.STATIC_INSTRUCTIONS, 1);
        tally.add(Metric.CODE_BYTES, bytes);
        tally.add(Metric.INSTRUCTIONS, executed);
        tally.add(cost.kind(), executed);
        tally.add(Metric.FETCHED_BYTES, bytes * executed);
        tally.add(Metric.FRAME_READS, cost.reads() * executed);
        tally.add(Metric.FRAME_WRITES, cost.writes() * (executed - thrown));
    }
}

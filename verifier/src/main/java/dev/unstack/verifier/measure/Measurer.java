package dev.unstack.verifier.measure;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.host.GuestLoaders;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.ir.Signature;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Multiplies how often each instruction ran by what it costs, and charges that to the method that it came from. */
public final class Measurer {
    /** What has been found of the methods of one name. Several class loaders may each have one. */
    private static final class Account {
        final Figures.Tally tally = new Figures.Tally();
        MethodMeasurement.Home home = MethodMeasurement.Home.CLASS_PATH;
        long entries;
        int frameSize;
        long[] executions = {};
    }

    private final Encoding encoding;
    private final Sequences opcodes;
    private final Sequences sequences;
    private final Map<MethodId, Account> accounts = new LinkedHashMap<>();

    private Measurer(Counting counting) {
        this.encoding = counting.encoding();
        this.opcodes = new Sequences(counting.byOpcode() ? 1 : 0);
        this.sequences = new Sequences(counting.sequenceLength());
    }

    /** The figures of a VM that has run with counting on. The static ones cover the methods that it entered. */
    public static Measurement measure(VirtualMachine vm, Counting counting) {
        Measurer measurer = new Measurer(counting);
        for (Code code : vm.executions()) {
            ExecutionCounts counts = code.counts();
            if (counts.entered() > 0) {
                measurer.add(code, counts);
            }
        }
        List<MethodMeasurement> methods = new ArrayList<>();
        measurer.accounts.forEach((name, account) -> methods.add(new MethodMeasurement(
                name, account.home, account.entries, account.frameSize, account.tally.figures(), account.executions)));
        return new Measurement(
                methods, measurer.opcodes.ranked(), measurer.sequences.ranked(), counting.within() != null);
    }

    private void add(Code code, ExecutionCounts counts) {
        MethodInfo method = code.method.info();
        MeasuredCode measured = MeasuredCode.of(code);
        EncodedCode encoded = measured.encode(encoding);
        Account own = accountOf(method, code);
        // A class that is loaded again and again is one piece of code.
        boolean isFirst = own.entries == 0;
        long[] executions = new long[measured.pc(code.instructionCount() - 1) + 1];
        for (int index = 0; index < code.instructionCount(); index++) {
            MethodInfo origin = measured.origin(index);
            Figures.Tally tally = (origin == method ? own : accountOf(origin, code)).tally;
            Cost cost = measured.cost(index);
            long executed = counts.executed(index);
            executions[measured.pc(index)] = executed;
            tally.add(Metric.STATIC_INSTRUCTIONS, isFirst ? 1 : 0);
            tally.add(Metric.CODE_BYTES, isFirst ? encoded.sizeOf(index) : 0);
            tally.add(Metric.INSTRUCTIONS, executed);
            tally.add(Metric.DISPATCHES, counts.dispatched(index));
            tally.add(cost.kind(), executed);
            tally.add(Metric.SPILLS, measured.isSpill(index) ? executed : 0);
            tally.add(Metric.FETCHED_BYTES, encoded.fetchedBy(index) * executed);
            tally.add(Metric.FRAME_READS, cost.reads() * executed);
            tally.add(Metric.FRAME_WRITES, cost.writes() * (executed - counts.thrown(index)));
        }
        if (measured.copiesArguments()) {
            // That takes no dispatch, but it is work. On a stack, pushing them was that.
            long moves = Signature.of(method).operandCount() * counts.entered();
            own.tally.add(Metric.ARGUMENT_MOVES, moves);
            own.tally.add(Metric.FRAME_WRITES, moves);
        }
        opcodes.add(code, measured, counts);
        sequences.add(code, measured, counts);
        own.tally.add(Metric.HOST_CALLS, counts.hostCalls());
        own.entries += counts.entered();
        if (isFirst) {
            own.frameSize = measured.frameSize();
            own.executions = executions;
        }
    }

    /** The account of a method that runs as some code, or is inlined into it. */
    private Account accountOf(MethodInfo method, Code code) {
        return accounts.computeIfAbsent(MethodId.of(method), name -> {
            GuestClass host = code.method.owner();
            GuestClass owner = Objects.requireNonNullElse(host.namespace().defined(name.owner()), host);
            Account account = new Account();
            account.home = new MethodMeasurement.Home(
                    Objects.toString(owner.type().getModule().getName(), ""),
                    owner instanceof JdkClass
                            || GuestLoaders.holdsJdkCode(owner.type().getClassLoader()));
            return account;
        });
    }
}

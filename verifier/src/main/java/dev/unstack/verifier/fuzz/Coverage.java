package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Probe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;

/** What a campaign has exercised: the opcodes that ran on each interpreter, and the passes that changed something. */
public final class Coverage implements Probe, PassListener {
    /** How many times a pass ran on a method, and in how many of those it changed something. */
    public record Firings(long ran, long fired) {
        Firings plus(Firings other) {
            return new Firings(ran + other.ran, fired + other.fired);
        }
    }

    /** From {@code nop} to {@code jsr_w}. */
    private static final int BYTECODE_COUNT = 202;

    private final TranslationOptions longest;
    private final List<Pass> pipeline;
    private final long[] bytecodes = new long[BYTECODE_COUNT];
    private final long[] registerOpcodes = new long[Opcode.values().length];
    private final AtomicLongArray ran;
    private final AtomicLongArray fired;

    Coverage(TranslationOptions longest) {
        this.longest = longest;
        this.pipeline = longest.passes();
        ran = new AtomicLongArray(pipeline.size());
        fired = new AtomicLongArray(pipeline.size());
    }

    @Override
    public boolean watches(OwnEngine engine) {
        return !engine.translates() || engine.equals(OwnEngine.register(longest));
    }

    @Override
    public VmOptions configure(VmOptions options) {
        return options.withCounting(true);
    }

    @Override
    public TranslationOptions configure(TranslationOptions options) {
        return options.withListener(this);
    }

    @Override
    public void after(Function function, Pass pass, int index, boolean changed) {
        ran.incrementAndGet(index);
        fired.addAndGet(index, changed ? 1 : 0);
    }

    @Override
    public synchronized void inspect(List<Code> executed) {
        for (Code code : executed) {
            RegisterCode registers = code instanceof RegisterMethod method ? method.registerCode() : null;
            Bytecode bytecode = code.method.info().requireCode();
            ExecutionCounts counts = code.counts();
            for (int index = 0, offset = 0; index < code.instructionCount(); index++) {
                if (registers != null) {
                    registerOpcodes[registers.instructions().get(index).opcode().ordinal()] += counts.executed(index);
                } else {
                    bytecodes[bytecode.u1(offset)] += counts.executed(index);
                    offset = bytecode.next(offset);
                }
            }
        }
    }

    /** How often the stack interpreter executed each bytecode, by mnemonic. */
    public synchronized Map<String, Long> bytecodes() {
        Map<String, Long> executions = new LinkedHashMap<>();
        for (int opcode = 0; opcode < BYTECODE_COUNT; opcode++) {
            executions.put(BytecodeText.mnemonic(opcode), bytecodes[opcode]);
        }
        return executions;
    }

    /** How often the register VM with the longest pipeline executed each opcode, by mnemonic. */
    public synchronized Map<String, Long> registerOpcodes() {
        Map<String, Long> executions = new LinkedHashMap<>();
        for (Opcode opcode : Opcode.values()) {
            if (opcode != Opcode.CATCH) {
                executions.put(opcode.mnemonic(), registerOpcodes[opcode.ordinal()]);
            }
        }
        return executions;
    }

    /** The passes by name, in the order of their first runs. */
    public Map<String, Firings> passes() {
        Map<String, Firings> firings = new LinkedHashMap<>();
        for (int index = 0; index < pipeline.size(); index++) {
            firings.merge(pipeline.get(index).name(), new Firings(ran.get(index), fired.get(index)), Firings::plus);
        }
        return firings;
    }
}

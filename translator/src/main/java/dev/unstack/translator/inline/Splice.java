package dev.unstack.translator.inline;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.rewrite.Copier;
import dev.unstack.translator.rewrite.Graphs;
import java.util.Objects;

/** Puts a copy of a method's body in the place of one call. */
public final class Splice {
    private final Function caller;
    private final Instruction call;
    private final InlineBodies.Body body;
    private final Function callee;
    private final Copier copier;

    public Splice(Instruction call, InlineBodies.Body body) {
        this.call = call;
        this.body = body;
        caller = call.block().function();
        callee = body.function();
        copier = new Copier(callee, caller, call.origin());
        for (Parameter parameter : callee.entry().parameters()) {
            copier.map(parameter, call.operand(parameter.index()));
        }
    }

    /** The copy of one of the body's instructions. */
    public Instruction copyOf(Instruction original) {
        return (Instruction) copier.valueFor(original);
    }

    /** Replaces the call, and keeps what it does before it enters the method. */
    public void replaceCall() {
        if (call.opcode() == Opcode.INVOKESTATIC) {
            caller.newInstruction(Opcode.INITIALISE, call.symbol(), call.origin())
                    .moveBefore(call);
        } else if (!Definitions.isNeverNull(call.operand(0))) {
            caller.newInstruction(Opcode.NULL_CHECK, Symbol.NONE, call.origin(), call.operand(0))
                    .moveBefore(call);
        }
        if (callee.blocks().size() == 1) {
            copyInPlace();
        } else {
            Block before = call.block();
            Block after = splitAfterCall();
            call.remove();
            before.jump(call.origin(), new Edge(copyBlocks(before, after)));
            if (call.hasResult()) {
                call.replaceUsesWith(
                        body.returns() == 1
                                ? takeOnlyArgument(after)
                                : after.parameters().get(0));
            }
        }
    }

    /**
     * Runs the body instead of the call whenever the call would select its method.
     *
     * @return the call that remains for all other receivers, null included
     */
    public Instruction guardCall() {
        MethodInfo method = callee.method();
        var selected = new MethodRef(
                method.owner().name(),
                method.name(),
                method.descriptor(),
                method.owner().isInterface());
        var selection = new Symbol.Selection(call.symbol().method(), selected);
        Instruction guard = caller.newInstruction(Opcode.IF_SELECTS, selection, call.origin(), call.operand(0));
        Instruction fallback = caller.newInstruction(call.opcode(), call.symbol(), call.origin(), call.operands());

        Block before = call.block();
        Block after = splitAfterCall();
        call.remove();
        Block otherwise = caller.newBlock();
        Graphs.copyHandlers(before, otherwise);
        otherwise.append(fallback);
        otherwise.jump(call.origin(), call.hasResult() ? new Edge(after, fallback) : new Edge(after));
        before.terminate(guard, new Edge(copyBlocks(before, after)), new Edge(otherwise));
        if (call.hasResult()) {
            call.replaceUsesWith(after.parameters().get(0));
        }
        return fallback;
    }

    private void copyInPlace() {
        Instruction exit = callee.entry().terminator();
        for (Instruction at = callee.entry().first(); at != null && at != exit; at = at.next()) {
            copier.copy(at).moveBefore(call);
        }
        if (call.hasResult()) {
            call.replaceUsesWith(narrowed(copier.valueFor(exit.operand(0)), call));
        }
        call.remove();
    }

    private Block splitAfterCall() {
        Block after = call.block().splitBefore(Objects.requireNonNull(call.next()));
        if (call.hasResult()) {
            after.addParameter(call.type());
        }
        return after;
    }

    /** Knowing at once where a result comes from lets the calls on it be bound. */
    private static Value takeOnlyArgument(Block after) {
        Value result = after.predecessors().get(0).argument(0);
        after.parameters().get(0).replaceUsesWith(result);
        return result;
    }

    /** Copies the body to between two blocks, under the handlers of the first, and returns its entry. */
    private Block copyBlocks(Block before, Block after) {
        Block previous = before;
        for (Block original : callee.blocks()) {
            previous = caller.newBlockAfter(previous);
            copier.map(original, previous);
            for (int i = 0;
                    original != callee.entry() && i < original.parameters().size();
                    i++) {
                Parameter parameter = original.parameters().get(i);
                copier.map(parameter, Graphs.addParameterLike(parameter, previous));
            }
        }
        for (Block original : callee.reversePostorder()) {
            Block copy = copier.blockFor(original);
            copier.copyContents(original, copy);
            if (copy.canThrow()) {
                Graphs.copyHandlers(before, copy);
            }
        }
        for (Block original : callee.blocks()) {
            Instruction exit = copier.blockFor(original).terminator();
            if (exit.opcode() == Opcode.RETURN) {
                Edge edge = call.hasResult() ? new Edge(after, narrowed(exit.operand(0), exit)) : new Edge(after);
                exit.block().jump(exit.origin(), edge);
            }
        }
        return copier.blockFor(callee.entry());
    }

    private Value narrowed(Value result, Instruction at) {
        String descriptor = callee.method().descriptor();
        return result.type() == ValueType.INT
                ? Definitions.narrow(result, descriptor.charAt(descriptor.length() - 1), at)
                : result;
    }
}

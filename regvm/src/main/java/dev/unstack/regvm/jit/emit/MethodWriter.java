package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.FrameCode;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.ir.ValueType;
import java.util.List;
import java.util.function.IntConsumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes a method's code in the order of its register code, leaving out what cannot be reached. The classes of its
 * locals are found by writing it again until they settle, which for a method without loops is at once.
 */
final class MethodWriter {
    private final Unit unit;
    private final FlowGraph graph;
    private final Locals locals;
    private final Emitter out;
    private final Flow flow;
    private final Landings landings;
    private final int methodMonitors;

    private MethodWriter(Unit unit, Locals locals) {
        this.unit = unit;
        this.graph = unit.graph;
        this.locals = locals;
        this.out = new Emitter(unit, new CompiledClass(unit), locals);
        this.flow = new Flow(locals, graph.size());
        this.landings = new Landings(out, flow);
        this.methodMonitors = unit.locksMethod() ? 1 : 0;
    }

    static CompiledClass write(Unit unit) {
        List<Tree> forest = Tree.forestOf(unit.graph);
        int parameterSlots = unit.isLoopEntry() ? 2 : unit.method.info().parameterSlots();
        var locals = new Locals(unit.graph, unit.code.registerCount(), parameterSlots);
        while (true) {
            var attempt = new MethodWriter(unit, locals);
            attempt.write(forest);
            if (attempt.flow.isSettled()) {
                return attempt.out.target;
            }
        }
    }

    private void write(List<Tree> forest) {
        boolean isReached = !unit.isLoopEntry();
        if (unit.isLoopEntry()) {
            takeOverFrame();
        } else {
            takeParameters();
        }
        for (Tree tree : forest) {
            if (graph.isLabel(tree.first())) {
                isReached = enterLabel(tree.first(), isReached);
            }
            if (isReached) {
                isReached = write(tree);
            }
        }
        landings.finish();
        out.code.visitMaxs(0, 0);
    }

    private void takeParameters() {
        int register = 0;
        for (Class<?> parameter : unit.type.parameterList()) {
            locals.declareParameter(register, parameter);
            register += Type.getType(parameter).getSize();
        }
        if (unit.locksMethod()) {
            if (unit.method.isStatic()) {
                out.pushClass(unit.method.owner().type());
            } else {
                out.code.visitVarInsn(ALOAD, 0);
            }
            enterMonitor(0);
        }
    }

    /** Loads the live registers from the arrays of the interpreter's frame, which then must keep nothing alive. */
    private void takeOverFrame() {
        for (Register register : graph.liveBefore(unit.start)) {
            boolean isReference = register.type() == ValueType.REFERENCE;
            out.code.visitVarInsn(ALOAD, isReference ? 1 : 0);
            out.code.iconst(register.number());
            out.code.visitInsn(isReference ? AALOAD : LALOAD);
            if (!isReference) {
                FrameCode.fromBits(out.code, Locals.typeOf(register.type()));
            }
            locals.store(out.code, register, Object.class);
        }
        out.code.visitVarInsn(ALOAD, 1);
        out.code.aconst(null);
        out.code.invokestatic("java/util/Arrays", "fill", "([Ljava/lang/Object;Ljava/lang/Object;)V", false);
        out.code.goTo(flow.to(unit.start));
    }

    private boolean enterLabel(int index, boolean isFallenInto) {
        landings.uncover();
        if (isFallenInto) {
            flow.to(index);
        }
        flow.advanceTo(index);
        if (!locals.isReached(index)) {
            return false;
        }
        out.code.mark(flow.label(index));
        locals.enter(index);
        return true;
    }

    /** Returns whether the next instruction can be reached from this tree. */
    private boolean write(Tree tree) {
        int monitors = methodMonitors + unit.monitors.before(tree.index);
        poll(tree.first(), monitors);
        if (unit.clearsLocals && tree.mayCollect()) {
            locals.clearDeadReferences(out.code, tree.first());
        }
        List<RegisterHandler> handlers = graph.handlers(tree.index);
        boolean lands = tree.canThrow() && (!handlers.isEmpty() || unit.adoptsOnLeaving);
        if (lands || landings.isCovering(handlers)) {
            landings.cover(handlers, monitors);
        } else {
            coverMonitorsOnly(monitors);
        }
        boolean goesOn = tree.instruction.fallsThrough();
        switch (tree.opcode()) {
            case RETURN -> leave(tree);
            case THROW -> {
                out.operand(tree, 0, Throwable.class);
                out.operate(tree);
            }
            case MONITORENTER -> {
                out.operand(tree, 0);
                out.markOrigin(tree);
                enterMonitor(monitors);
            }
            case MONITOREXIT -> exitMonitor(tree, monitors - 1);
            default -> {
                if (tree.opcode().isTerminator()) {
                    goesOn = new BranchCode(out, flow).branch(tree);
                } else {
                    out.statement(tree);
                }
            }
        }
        landings.flowToHandlers();
        return goesOn;
    }

    /** HotSpot counts some instructions as throwing that cannot, and must see that none leaves a monitor locked. */
    private void coverMonitorsOnly(int monitors) {
        if (monitors > 0) {
            landings.cover(List.of(), monitors);
        } else {
            landings.uncover();
        }
    }

    /** Lets a step limit, or the end of a VM that shares its process, stop the thread. */
    private void poll(int index, int monitors) {
        VmOptions options = unit.vm().options();
        boolean charges = options.stepLimit() != VmOptions.NO_STEP_LIMIT && graph.startsBlock(index);
        if (charges || (!options.ownsProcess() && (index == 0 || graph.isLoopHead(index)))) {
            int end = index + 1;
            while (charges && end < graph.size() && !graph.startsBlock(end)) {
                end++;
            }
            coverMonitorsOnly(monitors);
            out.target.pushConstant(unit.backend.runtime(), IntConsumer.class);
            out.code.iconst(charges ? end - index : 0);
            out.code.invokeinterface(Type.getInternalName(IntConsumer.class), "accept", "(I)V");
        }
    }

    private void leave(Tree tree) {
        Type result = Type.getReturnType(unit.method.descriptor());
        if (result.getSort() != Type.VOID) {
            out.operand(tree, 0, unit.type.returnType());
            boolean fits = tree.instruction.operand(0) instanceof Immediate value
                    && value.literal().bits() >>> 1 == 0;
            if (!fits) {
                Intrinsics.narrow(out.code, result.getDescriptor().charAt(0));
            }
        }
        landings.leaveMonitors(methodMonitors);
        landings.flowToHandlers();
        landings.uncover();
        out.code.areturn(result);
    }

    private void enterMonitor(int depth) {
        out.code.dup();
        out.code.visitVarInsn(ASTORE, landings.monitorSlot(depth));
        out.code.monitorenter();
    }

    private void exitMonitor(Tree tree, int depth) {
        var isInnermost = new Label();
        out.keptFirstOperand(tree);
        out.code.visitVarInsn(ALOAD, landings.monitorSlot(depth));
        out.code.ifacmpeq(isInnermost);
        out.firstOperandAgain(tree);
        out.callLazySite(tree.instruction);
        out.code.mark(isInnermost);
        out.code.visitVarInsn(ALOAD, landings.monitorSlot(depth));
        out.code.monitorexit();
    }
}

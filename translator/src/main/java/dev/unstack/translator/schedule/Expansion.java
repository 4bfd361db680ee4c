package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.stackcode.Source;
import dev.unstack.translator.stackcode.StackInstruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes register code as stack code the plain way: push the operands, operate, store the result. Each load and store
 * gets a variable of its own, whose slot is the register.
 */
final class Expansion {
    private final RegisterCode code;
    private final double[] frequencies;
    private final Draft draft;
    private final IdentityHashMap<Origin, Source> sources = new IdentityHashMap<>();
    private final Map<Integer, Node> labels = new HashMap<>();

    /** Where exceptions are stored on their way to a handler: by its index, and then by the register. */
    private final Map<Integer, Map<Integer, Node>> landings = new HashMap<>();

    private final List<Node.Catch> catches = new ArrayList<>();

    private Expansion(RegisterCode code) {
        this.code = code;
        frequencies = InstructionFrequencies.of(code);
        draft = new Draft(code.method(), newLabel(0, 0));
    }

    static Draft of(RegisterCode code) {
        return new Expansion(code).expand();
    }

    private Draft expand() {
        for (RegisterInstruction instruction : code.instructions()) {
            for (int i = 0; i < instruction.targetCount(); i++) {
                labelAt(instruction.target(i));
            }
        }
        for (RegisterHandler handler : code.handlers()) {
            catches.add(new Node.Catch(handler.catchType(), handler.origin().method(), landingFor(handler)));
        }
        for (int index = 0; index < code.instructions().size(); index++) {
            if (landings.containsKey(index)) {
                addLandings(landings.get(index), labelAt(index));
            }
            if (labels.containsKey(index)) {
                draft.add(labelAt(index));
            }
            expand(code.instructions().get(index), index);
        }
        draft.removeUnusedLabels();
        return draft;
    }

    private Node labelAt(int index) {
        return labels.computeIfAbsent(index, key -> newLabel(index, 0));
    }

    private Node newLabel(int index, int depth) {
        return Node.label(sourceOf(code.instructions().get(index).origin()), frequencies[index], depth);
    }

    private Node landingFor(RegisterHandler handler) {
        return landings.computeIfAbsent(handler.target(), key -> new HashMap<>())
                .computeIfAbsent(handler.register(), key -> newLabel(handler.target(), 1));
    }

    /** The last falls into the handler. */
    private void addLandings(Map<Integer, Node> byRegister, Node handler) {
        byRegister.forEach((register, landing) -> {
            if (draft.entry.previous.fallsThrough()) {
                draft.add(handler.sibling(new StackInstruction.Jump(GOTO, 0))).jumpTo(List.of(handler));
            }
            landing.isHandler = true;
            draft.add(landing);
            draft.add(variableIn(new Register(register, ValueType.REFERENCE, null))
                    .storeLike(landing));
        });
    }

    private void expand(RegisterInstruction instruction, int index) {
        Node model = newLabel(index, 0);
        if (instruction.opcode() == Opcode.MOVE) {
            push(instruction.operand(0), model);
        } else {
            Node operation = draft.add(model.sibling(pushOperands(instruction, model)));
            List<Node> targets = new ArrayList<>();
            for (int target : operation.instruction().targets()) {
                targets.add(labelAt(target));
            }
            operation.jumpTo(targets);
            if (instruction.canThrow()) {
                protect(operation, index);
            }
        }
        Register result = instruction.result();
        int unused = draft.entry.previous.depthAfter();
        if (result != null) {
            draft.add(variableIn(result).storeLike(model));
        } else if (unused > 0) {
            draft.add(model.sibling(new StackInstruction.Plain(Shuffles.pop(unused))));
        }
    }

    /** Returns the instruction that is to follow. A literal goes last if it can, where it may be implied. */
    private StackInstruction pushOperands(RegisterInstruction instruction, Node model) {
        StackInstruction selected = Selection.of(instruction);
        List<Operand> operands = instruction.operands();
        StackInstruction mirrored = Selection.mirrored(selected);
        if (mirrored != null && operands.get(0) instanceof Immediate && operands.get(1) instanceof Register) {
            selected = mirrored;
            operands = List.of(operands.get(1), operands.get(0));
        }
        StackInstruction shorter = operands.size() == 2 && operands.get(1) instanceof Immediate last
                ? Selection.implying(selected, last.literal())
                : null;
        for (Operand operand : shorter == null ? operands : operands.subList(0, 1)) {
            push(operand, model);
        }
        return shorter == null ? selected : shorter;
    }

    private void push(Operand operand, Node model) {
        draft.add(
                operand instanceof Register register
                        ? variableIn(register).loadLike(model)
                        : model.sibling(Selection.push(((Immediate) operand).literal())));
    }

    private static Variable variableIn(Register register) {
        var variable = new Variable(register.type(), register.name());
        variable.slot = register.number();
        return variable;
    }

    private void protect(Node operation, int index) {
        operation.catches = new ArrayList<>();
        for (int i = 0; i < catches.size(); i++) {
            RegisterHandler handler = code.handlers().get(i);
            if (handler.start() <= index && index < handler.end()) {
                operation.catches.add(catches.get(i));
                catches.get(i).label().sources.add(operation);
            }
        }
    }

    private Source sourceOf(Origin origin) {
        Source known = sources.get(origin);
        if (known == null) {
            Origin caller = origin.caller();
            known = new Source(
                    origin.method(), origin.offset(), origin.line(), caller == null ? null : sourceOf(caller));
            sources.put(origin, known);
        }
        return known;
    }
}

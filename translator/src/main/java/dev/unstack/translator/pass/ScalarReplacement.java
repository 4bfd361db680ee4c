package dev.unstack.translator.pass;

import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.KnownClass;
import dev.unstack.translator.memory.FieldVariable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an object that never leaves the function with a variable for each of its fields.
 *
 * <p>The escape analysis is the simplest there is, and leans on inlining: an object escapes if it is used as anything
 * but the target of a field access. One that is stored only into another such object goes in a later round.
 */
final class ScalarReplacement implements Pass {
    private static final int MAX_ROUNDS = 3;

    /** How many blocks the searches for stores may visit, for each block of the function and in any case. */
    private static final int STEPS_PER_BLOCK = 32;

    private static final int MIN_STEPS = 1000;

    @Override
    public String name() {
        return "escape";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (int round = 0; round < MAX_ROUNDS && replaceAll(function, context); round++) {
            function.pruneParameters();
            changed = true;
        }
        return changed;
    }

    private static boolean replaceAll(Function function, PassContext context) {
        Map<Instruction, List<Instruction>> captives = captives(function);
        int steps = MIN_STEPS + STEPS_PER_BLOCK * function.blockLimit();
        boolean changed = false;
        for (Map.Entry<Instruction, List<Instruction>> captive : captives.entrySet()) {
            Instruction allocation = captive.getKey();
            List<FieldVariable> fields = fieldsOf(allocation, captive.getValue(), context);
            boolean isReplaceable = fields != null;
            for (int i = 0; fields != null && i < fields.size(); i++) {
                isReplaceable &= fields.get(i).findLiveBlocks();
                steps -= fields.get(i).liveBlockCount();
                if (steps < 0) {
                    context.skip("its objects have too many fields that live across too many blocks");
                    return changed;
                }
            }
            if (fields != null && isReplaceable) {
                replace(allocation, fields);
                changed = true;
            }
        }
        return changed;
    }

    /** The allocations that do not escape, each with the accesses to its fields, block by block in running order. */
    private static Map<Instruction, List<Instruction>> captives(Function function) {
        Map<Instruction, List<Instruction>> captives = new LinkedHashMap<>();
        for (Block block : function.reversePostorder()) {
            for (Instruction user = block.first(); user != null; user = user.next()) {
                if (user.opcode() == Opcode.NEW) {
                    captives.put(user, new ArrayList<>());
                }
                for (int i = 0; !captives.isEmpty() && i < user.operandCount(); i++) {
                    noteUse(user, i, captives);
                }
            }
            for (int e = 0; !captives.isEmpty() && e < block.exitCount(); e++) {
                for (int i = 0; i < block.exit(e).argumentCount(); i++) {
                    captives.remove(
                            Definitions.definedBy(Opcode.NEW, block.exit(e).argument(i)));
                }
            }
        }
        return captives;
    }

    private static void noteUse(Instruction user, int operand, Map<Instruction, List<Instruction>> captives) {
        Instruction allocation = Definitions.definedBy(Opcode.NEW, user.operand(operand));
        List<Instruction> accesses = allocation == null ? null : captives.get(allocation);
        if (accesses != null
                && operand == 0
                && (user.opcode() == Opcode.GETFIELD || user.opcode() == Opcode.PUTFIELD)) {
            accesses.add(user);
        } else if (accesses != null) {
            captives.remove(allocation);
        }
    }

    /** The fields that are used, or null if the allocation or an access might fail. */
    private static @Nullable List<FieldVariable> fieldsOf(
            Instruction allocation, List<Instruction> accesses, PassContext context) {
        KnownClass type = context.linkage().classOf(allocation);
        if (type == null || !type.isBuiltByGuestCode()) {
            return null;
        }
        Map<FieldInfo, FieldVariable> fields = new LinkedHashMap<>();
        for (Instruction access : accesses) {
            FieldInfo field = context.effects().plainField(access);
            KnownClass declarer =
                    field == null ? null : context.linkage().classes().of(field.owner());
            if (field == null || declarer == null || !type.isSubtypeOf(declarer)) {
                return null;
            }
            fields.putIfAbsent(field, new FieldVariable(allocation, field));
            Objects.requireNonNull(fields.get(field)).add(access);
        }
        return new ArrayList<>(fields.values());
    }

    private static void replace(Instruction allocation, List<FieldVariable> fields) {
        for (FieldVariable field : fields) {
            field.replaceAccesses();
        }
        Function function = allocation.block().function();
        function.newInstruction(Opcode.INITIALISE, allocation.symbol(), allocation.origin())
                .moveBefore(allocation);
        allocation.remove();
    }
}

package dev.unstack.translator.code;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.lift.Bytecodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What the indices in a method's encoding refer to. To keep sizes comparable, it is the very constant pool that the
 * bytecode uses, at the same indices. Whatever a pass brought in from elsewhere is numbered from the pool's end on.
 */
final class ConstantTable {
    private static final int ABSENT = -1;

    private final MethodInfo method;
    private final ConstantPool pool;
    private final List<Symbol> addedSymbols = new ArrayList<>();
    private final Map<Symbol, Integer> symbolIndices = new HashMap<>();
    private final List<Literal> addedLiterals = new ArrayList<>();
    private @Nullable Map<Literal, Integer> literalIndices;

    ConstantTable(MethodInfo method) {
        this.method = method;
        this.pool = method.owner().pool();
    }

    int indexOf(RegisterInstruction instruction) {
        int original = originalIndex(instruction);
        if (original != ABSENT) {
            return original;
        }
        Integer known = symbolIndices.putIfAbsent(instruction.symbol(), pool.size() + addedSymbols.size());
        if (known != null) {
            return known;
        }
        addedSymbols.add(instruction.symbol());
        return pool.size() + addedSymbols.size() - 1;
    }

    /** The index that the bytecode at an instruction's origin gave, if that is of this class and means the same. */
    private int originalIndex(RegisterInstruction instruction) {
        Origin origin = instruction.origin();
        Opcode opcode = instruction.opcode();
        Bytecode code = origin.method().code();
        if (code == null
                || origin.method().owner() != method.owner()
                || origin.offset() == Origin.ENTRY
                || origin.offset() >= code.length()
                || Bytecodes.opcodeOf(code.operation(origin.offset())) != opcode) {
            return ABSENT;
        }
        Symbol original = Bytecodes.symbolAt(opcode, pool, code, origin.offset());
        return original.equals(instruction.symbol()) ? code.poolIndex(origin.offset()) : ABSENT;
    }

    int indexOf(Literal literal) {
        if (literalIndices == null) {
            literalIndices = literalsLoadedByBytecode();
        }
        Integer known = literalIndices.putIfAbsent(literal, pool.size() + addedLiterals.size());
        if (known != null) {
            return known;
        }
        addedLiterals.add(literal);
        return pool.size() + addedLiterals.size() - 1;
    }

    private Map<Literal, Integer> literalsLoadedByBytecode() {
        Map<Literal, Integer> indices = new HashMap<>();
        Bytecode code = method.code();
        for (int offset = 0; code != null && offset < code.length(); offset = code.next(offset)) {
            if (code.operation(offset) == Opcodes.LDC) {
                Literal literal = Bytecodes.literal(pool.constant(code.poolIndex(offset)));
                if (literal != null) {
                    indices.put(literal, code.poolIndex(offset));
                }
            }
        }
        return indices;
    }

    /** The symbol at an index. Of a {@code multianewarray}, only the class is known here. */
    Symbol symbol(Opcode opcode, int index) {
        if (index >= pool.size()) {
            return addedSymbols.get(index - pool.size());
        }
        return Bytecodes.symbol(opcode == Opcode.MULTIANEWARRAY ? Opcode.NEW : opcode, pool, index);
    }

    Literal literal(int index) {
        return index >= pool.size()
                ? addedLiterals.get(index - pool.size())
                : Objects.requireNonNull(Bytecodes.literal(pool.constant(index)));
    }
}

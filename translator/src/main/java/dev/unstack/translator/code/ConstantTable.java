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
public final class ConstantTable {
    private static final int ABSENT = -1;

    private final MethodInfo method;
    private final ConstantPool pool;
    private final List<Symbol> addedSymbols = new ArrayList<>();
    private final Map<Symbol, Integer> symbolIndices = new HashMap<>();
    private final List<Literal> addedLiterals = new ArrayList<>();
    private @Nullable Map<Literal, Integer> literalIndices;

    /** Starts the table of a method from the pool of its class. */
    public ConstantTable(MethodInfo method) {
        this.method = method;
        this.pool = method.owner().pool();
    }

    /** {@return the index of the symbol that an instruction names} */
    public int indexOf(Opcode opcode, Symbol symbol, Origin origin) {
        int original = originalIndex(opcode, symbol, origin);
        if (original != ABSENT) {
            return original;
        }
        Integer known = symbolIndices.putIfAbsent(symbol, pool.size() + addedSymbols.size());
        if (known != null) {
            return known;
        }
        addedSymbols.add(symbol);
        return pool.size() + addedSymbols.size() - 1;
    }

    /** The index that the bytecode at an instruction's origin gave, if that is of this class and means the same. */
    private int originalIndex(Opcode opcode, Symbol symbol, Origin origin) {
        Bytecode code = origin.method().code();
        if (code == null
                || origin.method().owner() != method.owner()
                || origin.offset() == Origin.ENTRY
                || origin.offset() >= code.length()
                || Bytecodes.opcodeOf(code.operation(origin.offset())) != opcode) {
            return ABSENT;
        }
        Symbol original = Bytecodes.symbolAt(opcode, pool, code, origin.offset());
        return original.equals(symbol) ? code.poolIndex(origin.offset()) : ABSENT;
    }

    /** {@return the index of a constant} */
    public int indexOf(Literal literal) {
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
                Literal literal = Literal.of(pool.constant(code.poolIndex(offset)));
                if (literal != null) {
                    indices.put(literal, code.poolIndex(offset));
                }
            }
        }
        return indices;
    }

    /** {@return the symbol at an index} Of a {@code multianewarray}, only the class is known here. */
    public Symbol symbol(Opcode opcode, int index) {
        if (index >= pool.size()) {
            return addedSymbols.get(index - pool.size());
        }
        return Bytecodes.symbol(opcode == Opcode.MULTIANEWARRAY ? Opcode.NEW : opcode, pool, index);
    }

    /** {@return the constant at an index} */
    public Literal literal(int index) {
        return index >= pool.size()
                ? addedLiterals.get(index - pool.size())
                : Objects.requireNonNull(Literal.of(pool.constant(index)));
    }
}

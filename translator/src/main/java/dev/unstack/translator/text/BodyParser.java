package dev.unstack.translator.text;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.analysis.IrChecker;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.ssa.SsaConstruction;
import dev.unstack.translator.syntax.Syntax;
import dev.unstack.translator.text.Scanner.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one method, up to its closing brace, and checks them. */
final class BodyParser {
    private static final Map<String, Opcode> OPCODES =
            Arrays.stream(Opcode.values()).collect(Collectors.toUnmodifiableMap(Opcode::mnemonic, opcode -> opcode));

    /** An operand or argument as written. Until a variable is known, a literal stands in for it. */
    private record Written(Literal literal, Scope.@Nullable Name variable, Position position) {}

    private final Scanner in;
    private final SymbolParser symbols;
    private final OriginParser origins;
    private final Function function;
    private final Scope scope;
    private final Map<Block, Position> blockPositions = new HashMap<>();
    private final Map<Instruction, Position> instructionPositions = new HashMap<>();

    BodyParser(Scanner in, SymbolParser symbols, OriginParser origins, MethodInfo method) {
        this.in = in;
        this.symbols = symbols;
        this.origins = origins;
        function = new Function(method);
        scope = new Scope(in, function);
    }

    Function parse(boolean keepsVariables) {
        declarations();
        do {
            block();
        } while (!in.accept('}'));
        in.endLine();
        scope.close();
        // A front end finds it easiest to leave code behind after a return.
        function.removeUnreachableBlocks();
        try {
            if (function.mutableVariables().isEmpty()) {
                IrChecker.check(function);
            } else if (keepsVariables) {
                SsaConstruction.prepare(function);
            } else {
                SsaConstruction.run(function);
            }
        } catch (InvalidIrException e) {
            // A block that was split has no label of its own.
            Position label = blockPositions.getOrDefault(
                    e.block(), instructionPositions.getOrDefault(e.block().first(), in.position()));
            throw in.error(instructionPositions.getOrDefault(e.instruction(), label), e.problem());
        }
        return function;
    }

    private void declarations() {
        while (acceptDeclaration()) {
            Position start = in.position();
            Scope.Name name = scope.name();
            in.expect(':');
            scope.declare(name, start, type());
            in.endLine();
        }
    }

    /** A block may be labelled {@code var} too. */
    private boolean acceptDeclaration() {
        Position start = in.position();
        boolean found = in.accept("var") && !in.sees(':') && !in.sees('(');
        if (!found) {
            in.seek(start);
        }
        return found;
    }

    private void block() {
        Position start = in.position();
        refuseDeclaration();
        String label = in.token(Syntax::isWordCharacter, "a label");
        if (!in.sees('(') && !in.sees(':')) {
            throw in.expectedAt(start, blockPositions.isEmpty() ? "the entry block's label" : "a label or '}'");
        }
        Block block = scope.defineBlock(label, start);
        blockPositions.put(block, start);
        parameters(block);
        in.expect(':');
        in.endLine();
        while (in.accept("on")) {
            handler(block);
        }
        while (!block.isTerminated()) {
            instruction(block);
        }
    }

    private void refuseDeclaration() {
        Position start = in.position();
        if (acceptDeclaration()) {
            throw in.error(start, "a 'var' line must come before the method's first block");
        }
    }

    private void parameters(Block block) {
        int count = 0;
        if (in.accept('(') && !in.accept(')')) {
            do {
                parameter(block, count++);
            } while (in.accept(','));
            in.expect(')');
        }
        if (count < block.parameters().size()) {
            throw in.expected("all " + block.parameters().size() + " of the method's parameters");
        }
    }

    private void parameter(Block block, int index) {
        Position start = in.position();
        Scope.Name name = scope.name();
        in.expect(':');
        Position typeStart = in.position();
        ValueType type = type();
        if (block == function.entry() && index == block.parameters().size()) {
            throw in.expectedAt(start, "only the method's " + index + " parameters");
        }
        Parameter parameter = block == function.entry() ? block.parameters().get(index) : block.addParameter(type);
        if (parameter.type() != type) {
            throw in.expectedAt(typeStart, "'" + parameter.type().keyword() + "', as the method takes,");
        }
        scope.define(name, start, parameter);
    }

    private ValueType type() {
        for (ValueType type : ValueType.values()) {
            if (type != ValueType.VOID && in.accept(type.keyword())) {
                return type;
            }
        }
        throw in.expected("a type (int, long, float, double or ref)");
    }

    private void handler(Block block) {
        String className = in.accept("any") ? null : symbols.className();
        in.expect("goto");
        Block target = target();
        List<Written> arguments = arguments();
        Edge.Catch catches = new Edge.Catch(className, origins.origin(function.method()));
        block.addHandler(edge(catches, target, arguments));
        in.endLine();
    }

    private void instruction(Block block) {
        Position start = in.position();
        refuseDeclaration();
        Scope.Name result = in.sees('%') ? scope.name() : null;
        if (result != null) {
            in.expect('=');
        }
        Instruction instruction = operation(block, opcode());
        if (result != null && !instruction.hasResult()) {
            throw in.error(start, "expected no variable, since this instruction has no result");
        } else if (result != null) {
            scope.define(result, start, instruction);
        }
        instructionPositions.put(instruction, start);
        in.endLine();
    }

    private Opcode opcode() {
        Position start = in.position();
        Opcode opcode = OPCODES.get(in.run(Syntax::isWordCharacter));
        if (opcode == null) {
            boolean endsBlock = in.sees(':') || in.sees('(') || in.sees('}');
            throw in.expectedAt(start, endsBlock ? "a jump, branch, return or throw to end the block" : "an opcode");
        }
        return opcode;
    }

    private Instruction operation(Block block, Opcode opcode) {
        Symbol symbol = symbols.symbol(opcode);
        List<Written> operands = operands(opcode, symbol);
        List<Edge> edges = new ArrayList<>();
        if (opcode == Opcode.MULTIANEWARRAY) {
            symbol = new Symbol.OfMultiArray(symbol.className(), operands.size());
        } else if (opcode == Opcode.SWITCH) {
            symbol = cases(edges);
        } else if (opcode == Opcode.GOTO) {
            edges.add(edge(null, target(), arguments()));
        } else if (opcode.isConditional()) {
            edges.add(edgeAfter("then"));
            edges.add(edgeAfter("else"));
        }
        Origin origin = origins.origin(function.method());
        Instruction instruction = function.newInstruction(opcode, symbol, origin, literals(operands));
        bind(operands, (value, index) -> instruction.setOperand(index, value));
        if (opcode.isTerminator()) {
            block.terminate(instruction, edges.toArray(new Edge[0]));
            return instruction;
        }
        return block.append(instruction);
    }

    private List<Written> operands(Opcode opcode, Symbol symbol) {
        if (opcode == Opcode.MOVE) {
            // The stand-in gives the move its type; the checker then holds the real operand to that.
            Literal standIn = Literal.zero(type());
            Written source = value();
            if (source.variable() == null && source.literal().type() != standIn.type()) {
                throw in.expectedAt(
                        source.position(), "a value of type " + standIn.type().keyword());
            }
            return List.of(
                    source.variable() == null ? source : new Written(standIn, source.variable(), source.position()));
        }
        boolean hasAny =
                symbol == Symbol.NONE ? opcode != Opcode.GOTO && !in.atEndOfLine() && !in.sees('@') : in.accept(',');
        return hasAny ? values() : List.of();
    }

    /** Cases may be written in any order. */
    private Symbol cases(List<Edge> edges) {
        SortedMap<Integer, Edge> byKey = new TreeMap<>();
        while (in.accept("case")) {
            Position start = in.position();
            if (byKey.put(in.integer("an int as the key"), edge(null, target(), arguments())) != null) {
                throw in.expectedAt(start, "a key that no other case has");
            }
        }
        edges.addAll(byKey.values());
        edges.add(edgeAfter("default"));
        return new Symbol.Cases(
                byKey.keySet().stream().mapToInt(Integer::intValue).toArray());
    }

    private Edge edgeAfter(String keyword) {
        in.expect(keyword);
        return edge(null, target(), arguments());
    }

    private Block target() {
        Position start = in.position();
        return scope.block(in.token(Syntax::isWordCharacter, "a label"), start);
    }

    private List<Written> arguments() {
        if (!in.accept('(') || in.accept(')')) {
            return List.of();
        }
        List<Written> arguments = values();
        in.expect(')');
        return arguments;
    }

    private Edge edge(Edge.@Nullable Catch catches, Block target, List<Written> arguments) {
        Edge edge = new Edge(catches, target, literals(arguments));
        bind(arguments, (value, index) -> edge.setArgument(index, value));
        return edge;
    }

    private List<Written> values() {
        List<Written> values = new ArrayList<>();
        do {
            values.add(value());
        } while (in.accept(','));
        return values;
    }

    private Written value() {
        Position start = in.position();
        if (in.sees('%')) {
            return new Written(Literal.NULL, scope.name(), start);
        }
        Literal literal = in.accept("null") ? Literal.NULL : symbols.numberOrString("a variable or a literal");
        return new Written(literal, null, start);
    }

    private static Value[] literals(List<Written> values) {
        return values.stream().map(Written::literal).toArray(Value[]::new);
    }

    private void bind(List<Written> values, ObjIntConsumer<Value> setter) {
        for (int i = 0; i < values.size(); i++) {
            int index = i;
            Written written = values.get(i);
            if (written.variable() != null) {
                scope.use(written.variable(), written.position(), value -> setter.accept(value, index));
            }
        }
    }
}

package dev.unstack.translator.text;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Names;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.syntax.Syntax;
import dev.unstack.translator.text.Scanner.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The labels and variables of one method's text. Either may be used above its definition. */
final class Scope {
    /** A variable as it is spelt: its source name, its number, or both. */
    record Name(@Nullable String source, String number) {
        @Override
        public String toString() {
            String spelt = source == null ? "" : Names.spell(source);
            return "%" + spelt + (source != null && !number.isEmpty() ? "." : "") + number;
        }
    }

    private record Use(Name name, Position position, Consumer<Value> user) {}

    private final Scanner in;
    private final Function function;
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<String, Position> undefinedLabels = new LinkedHashMap<>();
    private final List<Block> layout = new ArrayList<>();
    private final Map<Name, Variable> variables = new HashMap<>();
    private final Map<Name, MutableVariable> mutableVariables = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();

    Scope(Scanner in, Function function) {
        this.in = in;
        this.function = function;
    }

    Block block(String label, Position position) {
        return blocks.computeIfAbsent(label, unused -> {
            undefinedLabels.put(label, position);
            return blocks.isEmpty() ? function.entry() : function.newBlock();
        });
    }

    Block defineBlock(String label, Position position) {
        Block block = block(label, position);
        if (undefinedLabels.remove(label) == null) {
            throw in.error(position, "expected a new label but " + label + " is already defined");
        }
        layout.add(block);
        return block;
    }

    Name name() {
        in.expect('%');
        boolean isQuoted = in.sees('"');
        String first = in.token(Syntax::isWordCharacter, "the name or number of a variable");
        if (!isQuoted && Character.isDigit(first.charAt(0))) {
            return new Name(null, first);
        }
        return new Name(first, in.accept('.') ? Integer.toString(in.natural("the number of the variable")) : "");
    }

    void declare(Name name, Position position, ValueType type) {
        if (name.source() == null || !name.number().isEmpty()) {
            throw in.error(position, "expected a name without a number, such as %sum, but found " + name);
        }
        if (mutableVariables.put(name, function.newMutableVariable(name.source(), type)) != null) {
            throw in.error(position, "expected a new variable but " + name + " is already declared");
        }
    }

    void define(Name name, Position position, Variable variable) {
        variable.setName(name.source());
        variable.setAssigns(mutableVariables.get(name));
        if (variable.assigns() == null && variables.putIfAbsent(name, variable) != null) {
            throw in.error(position, "expected a new variable but " + name + " is already defined, and not with 'var'");
        }
    }

    /** Hands a variable to its user once the whole method has been read. */
    void use(Name name, Position position, Consumer<Value> user) {
        uses.add(new Use(name, position, user));
    }

    void close() {
        undefinedLabels.forEach((label, position) -> {
            throw in.error(position, "expected a label of this method but " + label + " is not defined");
        });
        for (Use use : uses) {
            Value variable = mutableVariables.containsKey(use.name())
                    ? mutableVariables.get(use.name())
                    : variables.get(use.name());
            if (variable == null) {
                throw in.error(use.position(), "expected a variable but " + use.name() + " is not defined");
            }
            use.user().accept(variable);
        }
        function.setLayout(layout);
    }
}

package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Type;

/**
 * An expression kept as a tree, so that it can be written more than once and {@linkplain Variants varied}. An operand
 * of another type than its operator wants is converted.
 */
sealed interface Formula {
    /** The type of its value on the stack. */
    Type type();

    void push(Body body);

    default void pushAs(Type wanted, Body body) {
        push(body);
        body.code.cast(type(), wanted);
    }

    /** Makes its value part of the program's result. */
    default void show(Body body) {
        push(body);
        body.observations.consume(type());
    }

    /** Keeps its value in a new local. */
    default Local keep(Body body, boolean assignable) {
        push(body);
        return body.define(type(), assignable);
    }

    default void assignTo(Local local, Body body) {
        pushAs(local.type(), body);
        body.store(local);
    }

    /** This formula as the left operand of an operator, named by its opcode for ints. */
    default Formula apply(int intOpcode, Formula right) {
        return new Binary(new Operator(type(), intOpcode), this, right);
    }

    default Formula apply(int intOpcode, Number right) {
        return apply(intOpcode, new Constant(type(), right));
    }

    /** A leaf: a local, or any code that pushes a value. */
    record Atom(Type type, Consumer<Body> code) implements Formula {
        static Atom of(Local local) {
            return new Atom(local.type(), body -> body.load(local));
        }

        @Override
        public void push(Body body) {
            body.spend(1);
            code.accept(body);
        }
    }

    record Constant(Type type, Number value) implements Formula {
        @Override
        public void push(Body body) {
            pushAs(type, body);
        }

        @Override
        public void pushAs(Type wanted, Body body) {
            body.code.push(wanted, value);
        }
    }

    record Binary(Operator operator, Formula left, Formula right) implements Formula {
        @Override
        public Type type() {
            return operator.type();
        }

        /** Away from a handler, a divisor that may be zero is made odd. */
        @Override
        public void push(Body body) {
            body.spend(1);
            left.pushAs(type(), body);
            boolean isNonZero =
                    right instanceof Constant constant && constant.value().intValue() != 0;
            right.pushAs(operator.rightOperand(), body);
            if (operator.mayThrow() && !isNonZero && !body.context().isCaught()) {
                body.code.push(type(), 1);
                body.code.or(type());
            }
            operator.emit(body.code);
        }
    }

    record Negation(Formula operand) implements Formula {
        @Override
        public Type type() {
            return operand.type();
        }

        @Override
        public void push(Body body) {
            operand.push(body);
            body.code.neg(type());
        }
    }

    /** A cast to a numeric type, which may be a narrow one. */
    record Conversion(Type target, Formula operand) implements Formula {
        @Override
        public Type type() {
            return Types.onStack(target);
        }

        @Override
        public void push(Body body) {
            operand.push(body);
            body.code.cast(operand.type(), target);
        }
    }

    /** A method of {@code Math} whose parameters and result all have one type. */
    record Call(String name, List<Formula> arguments) implements Formula {
        @Override
        public Type type() {
            return arguments.get(0).type();
        }

        @Override
        public void push(Body body) {
            arguments.forEach(argument -> argument.pushAs(type(), body));
            Type[] parameters = Collections.nCopies(arguments.size(), type()).toArray(new Type[0]);
            body.code.invokestatic("java/lang/Math", name, Type.getMethodDescriptor(type(), parameters), false);
        }
    }

    record Selection(Relation relation, Formula unless, Formula when) implements Formula {
        @Override
        public Type type() {
            return unless.type();
        }

        @Override
        public void push(Body body) {
            relation.branch(body, () -> unless.push(body), () -> when.pushAs(type(), body));
        }
    }
}

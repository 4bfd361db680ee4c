package course;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.FunctionBuilder;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import java.util.HashMap;
import java.util.Map;

/** Turns the syntax tree of one method of {@link MiniJava} into IR with mutable variables. */
final class MethodCompiler {
    private static final Symbol OUT =
            new Symbol.OfField(new FieldRef("java/lang/System", "out", "Ljava/io/PrintStream;"));
    private static final Symbol PRINTLN =
            new Symbol.OfMethod(new MethodRef("java/io/PrintStream", "println", "(I)V", false));

    private final FunctionBuilder builder;
    private final String className;

    /** Java lets no local hide another, so the latest of a name is the one in scope. */
    private final Map<String, MutableVariable> variables = new HashMap<>();

    MethodCompiler(MethodInfo method) {
        builder = new FunctionBuilder(method);
        className = method.owner().name();
    }

    Function compile(MethodTree tree) {
        boolean isMain = tree.getName().contentEquals("main");
        for (int i = 0; !isMain && i < tree.getParameters().size(); i++) {
            builder.parameter(i).setAssigns(declare(tree.getParameters().get(i)));
        }
        statement(tree.getBody());
        if (isMain) {
            builder.returnFrom();
        }
        return builder.function();
    }

    private MutableVariable declare(VariableTree declaration) {
        String name = declaration.getName().toString();
        variables.put(name, builder.newVariable(name, ValueType.INT));
        return variables.get(name);
    }

    private void statement(Tree tree) {
        switch (tree.getKind()) {
            case BLOCK -> ((BlockTree) tree).getStatements().forEach(this::statement);
            case EXPRESSION_STATEMENT -> statement(((ExpressionStatementTree) tree).getExpression());
            case VARIABLE -> assign(declare((VariableTree) tree), ((VariableTree) tree).getInitializer());
            case ASSIGNMENT -> {
                AssignmentTree assignment = (AssignmentTree) tree;
                assign(variables.get(assignment.getVariable().toString()), assignment.getExpression());
            }
            case METHOD_INVOCATION -> {
                Value printed = value(((MethodInvocationTree) tree).getArguments().get(0));
                builder.emit(Opcode.INVOKEVIRTUAL, PRINTLN, builder.emit(Opcode.GETSTATIC, OUT), printed);
            }
            case RETURN -> builder.returnFrom(value(((ReturnTree) tree).getExpression()));
            case IF -> choice((IfTree) tree);
            case WHILE_LOOP -> loop((WhileLoopTree) tree);
            default -> throw new IllegalArgumentException("not a statement of MiniJava: " + tree);
        }
    }

    /** An instruction that has just computed the value can write the variable itself, which saves a move. */
    private void assign(MutableVariable variable, Tree expression) {
        Value value = value(expression);
        if (value instanceof Instruction computed) {
            computed.setAssigns(variable);
        } else {
            builder.assign(variable, value);
        }
    }

    private void choice(IfTree tree) {
        Block then = builder.newBlock();
        Block end = builder.newBlock();
        Block otherwise = tree.getElseStatement() == null ? end : builder.newBlock();
        condition(tree.getCondition(), then, otherwise);
        arm(then, tree.getThenStatement(), end);
        if (otherwise != end) {
            arm(otherwise, tree.getElseStatement(), end);
        }
        builder.switchTo(end);
    }

    private void loop(WhileLoopTree tree) {
        Block test = builder.newBlock();
        Block body = builder.newBlock();
        Block end = builder.newBlock();
        builder.jump(test);
        builder.switchTo(test);
        condition(tree.getCondition(), body, end);
        arm(body, tree.getStatement(), test);
        builder.switchTo(end);
    }

    private void arm(Block block, Tree statement, Block next) {
        builder.switchTo(block);
        statement(statement);
        if (!builder.isTerminated()) {
            builder.jump(next);
        }
    }

    private void condition(Tree tree, Block whenTrue, Block whenFalse) {
        switch (tree.getKind()) {
            case PARENTHESIZED -> condition(((ParenthesizedTree) tree).getExpression(), whenTrue, whenFalse);
            case LOGICAL_COMPLEMENT -> condition(((UnaryTree) tree).getExpression(), whenFalse, whenTrue);
            case CONDITIONAL_AND, CONDITIONAL_OR -> {
                boolean isAnd = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
                Block right = builder.newBlock();
                condition(((BinaryTree) tree).getLeftOperand(), isAnd ? right : whenTrue, isAnd ? whenFalse : right);
                builder.switchTo(right);
                condition(((BinaryTree) tree).getRightOperand(), whenTrue, whenFalse);
            }
            default -> {
                Value left = value(((BinaryTree) tree).getLeftOperand());
                Value right = value(((BinaryTree) tree).getRightOperand());
                builder.branch(opcodeOf(tree), left, right, new Edge(whenTrue), new Edge(whenFalse));
            }
        }
    }

    private Value value(Tree tree) {
        return switch (tree.getKind()) {
            case INT_LITERAL -> Literal.ofInt((Integer) ((LiteralTree) tree).getValue());
            case IDENTIFIER -> variables.get(((IdentifierTree) tree).getName().toString());
            case PARENTHESIZED -> value(((ParenthesizedTree) tree).getExpression());
            case UNARY_MINUS -> builder.emit(Opcode.INEG, value(((UnaryTree) tree).getExpression()));
            case METHOD_INVOCATION -> call((MethodInvocationTree) tree);
            default -> {
                BinaryTree binary = (BinaryTree) tree;
                yield builder.emit(opcodeOf(tree), value(binary.getLeftOperand()), value(binary.getRightOperand()));
            }
        };
    }

    private Value call(MethodInvocationTree tree) {
        Value[] arguments = tree.getArguments().stream().map(this::value).toArray(Value[]::new);
        String name = tree.getMethodSelect().toString();
        MethodRef callee = new MethodRef(className, name, MiniJava.descriptor(arguments.length), false);
        return builder.emit(Opcode.INVOKESTATIC, new Symbol.OfMethod(callee), arguments);
    }

    private static Opcode opcodeOf(Tree operator) {
        return switch (operator.getKind()) {
            case PLUS -> Opcode.IADD;
            case MINUS -> Opcode.ISUB;
            case MULTIPLY -> Opcode.IMUL;
            case DIVIDE -> Opcode.IDIV;
            case REMAINDER -> Opcode.IREM;
            case EQUAL_TO -> Opcode.IF_IEQ;
            case NOT_EQUAL_TO -> Opcode.IF_INE;
            case LESS_THAN -> Opcode.IF_ILT;
            case LESS_THAN_EQUAL -> Opcode.IF_ILE;
            case GREATER_THAN -> Opcode.IF_IGT;
            case GREATER_THAN_EQUAL -> Opcode.IF_IGE;
            default -> throw new IllegalArgumentException("not an operator of MiniJava: " + operator);
        };
    }
}

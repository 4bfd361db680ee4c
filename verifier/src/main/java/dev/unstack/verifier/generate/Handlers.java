package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Throwing and catching. A range enters the table after those nested in it, so the innermost wins. */
final class Handlers {
    private static final String ARITHMETIC = "java/lang/ArithmeticException";
    private static final String NULL_POINTER = "java/lang/NullPointerException";
    private static final String OUT_OF_BOUNDS = "java/lang/ArrayIndexOutOfBoundsException";
    private static final String RUNTIME = "java/lang/RuntimeException";
    private static final String THROWABLE = "java/lang/Throwable";

    private static final List<String> THROWN = List.of(ARITHMETIC, RUNTIME, "java/lang/IllegalStateException");
    private static final List<String> CAUGHT = List.of(
            ARITHMETIC, ARITHMETIC, NULL_POINTER, OUT_OF_BOUNDS, RUNTIME, RUNTIME, THROWABLE, "java/lang/LinkageError");
    /** Java wants these caught after all others, in this order. */
    private static final List<String> BROAD = List.of(RUNTIME, THROWABLE);

    private static final int RETRIES = 2;

    private final Body body;
    private final Label end = new Label();

    Handlers(Body body) {
        this.body = body;
    }

    void any() {
        body.choices.oneOf(
                option(8, this::tryCatch),
                option(2, this::tryFinally),
                option(1, this::rethrow),
                option(!body.isLikeJavac(), 2, this::overlapping),
                option(new Loops(body).fit(), 1, this::retry));
        body.code.mark(end);
    }

    /** A statement whose operations are left free to throw, with a handler that shows a sign that one did. */
    void attempt(Runnable statement, Formula sign) {
        Label from = body.here();
        body.within(body.context().caught(), statement);
        Label to = body.here();
        body.jump(end);
        startHandler(from, to, RUNTIME);
        discardCaught();
        sign.show(body);
        body.code.mark(end);
    }

    void throwSometimes() {
        new Branches(body).sometimes(() -> {
            if (body.choices.percent(10)) {
                body.code.aconst(null);
            } else if (body.has(Feature.OWN_EXCEPTIONS) && body.choices.percent(70)) {
                FailureClass.pushNew(body);
            } else {
                String type = body.choices.among(THROWN);
                body.code.anew(Type.getObjectType(type));
                body.code.dup();
                body.code.invokespecial(type, "<init>", "()V", false);
            }
            body.code.athrow();
        });
    }

    /** Generates a block that is never empty, and returns the label after it. */
    private Label protectedBlock(Body.Context context) {
        body.code.nop();
        body.statements.block(context.caught());
        return body.here();
    }

    private void tryCatch() {
        Label from = body.here();
        body.statements.block(body.context().caught());
        Label to = protectedBlock(body.context());
        MutableList<String> types = Lists.mutable.withNValues(body.choices.among(1, 1, 2), this::caughtType);
        for (String type : body.isLikeJavac() ? types.distinct().sortThisByInt(BROAD::indexOf) : types) {
            body.jump(end);
            catchClause(from, to, type);
        }
    }

    /** Two ranges that share their middle, which no nesting of {@code try} statements gives. */
    private void overlapping() {
        Label firstFrom = body.here();
        Label secondFrom = protectedBlock(body.context());
        Label firstTo = protectedBlock(body.context());
        Label secondTo = protectedBlock(body.context());
        body.jump(end);
        catchClause(firstFrom, firstTo, caughtType());
        body.jump(end);
        catchClause(secondFrom, secondTo, caughtType());
    }

    /** A loop whose only way round is an exception edge. */
    private void retry() {
        body.code.iconst(RETRIES);
        Local fuel = body.define(Type.INT_TYPE, false);
        body.within(body.context().repeated(RETRIES + 1), () -> {
            Label from = body.here();
            Label to = protectedBlock(body.context());
            body.jump(end);
            catchClause(from, to, caughtType());
            new Loops(body).spendOrLeave(fuel, end);
            body.jump(from);
        });
    }

    private void rethrow() {
        Label from = body.here();
        Label to = protectedBlock(body.context());
        body.jump(end);
        startHandler(from, to, THROWABLE);
        throwAgainAfter(() -> body.observations.showLocals(40));
    }

    /** The same code on the normal way out and on the exceptional one. */
    private void tryFinally() {
        Runnable cleanUp = body.choices.repeatable(() -> body.observations.showLocals(40));
        Label from = body.here();
        Label to = protectedBlock(body.context().sealed());
        cleanUp.run();
        body.jump(end);
        startHandler(from, to, null);
        throwAgainAfter(cleanUp);
    }

    void throwAgainAfter(Runnable action) {
        int pending = body.reserve(Types.OBJECT);
        body.code.store(pending, Types.OBJECT);
        action.run();
        body.code.load(pending, Types.OBJECT);
        body.code.athrow();
    }

    private void startHandler(Label from, Label to, @Nullable String type) {
        body.code.visitTryCatchBlock(from, to, body.here(), type);
    }

    private String caughtType() {
        return body.has(Feature.OWN_EXCEPTIONS) && body.choices.percent(50)
                ? FailureClass.NAME
                : body.choices.among(CAUGHT);
    }

    private void catchClause(Label from, Label to, String type) {
        startHandler(from, to, type);
        boolean details = body.has(Feature.EXCEPTION_DETAILS);
        body.choices.oneOf(
                option(2, this::discardCaught),
                option(type.equals(FailureClass.NAME), 8, () -> useCaught(() -> FailureClass.consume(body))),
                option(3, () -> useCaught(() -> body.observations.see(Types.OBJECT))),
                option(details && hasStableMessage(type), 12, () -> useCaught(this::showMessage)),
                option(
                        details && type.equals(ARITHMETIC) && body.program.release() >= 9,
                        12,
                        () -> useCaught(this::showTraceLine)));
        body.observations.showLocals(30);
        if (body.choices.percent(50)) {
            body.statements.block();
        }
    }

    /** Java can use a caught exception only through a variable. */
    static void nameCaught(Body body) {
        if (body.isLikeJavac()) {
            int slot = body.reserve(Types.OBJECT);
            body.code.store(slot, Types.OBJECT);
            body.code.load(slot, Types.OBJECT);
        }
    }

    private void discardCaught() {
        if (body.isLikeJavac()) {
            body.code.store(body.reserve(Types.OBJECT), Types.OBJECT);
        } else {
            body.code.pop();
        }
    }

    private void useCaught(Runnable use) {
        nameCaught(body);
        use.run();
    }

    /** These name no class loader. That of a null array needs the {@code nop} of {@link Emitter#aload}. */
    private boolean hasStableMessage(String type) {
        return type.equals(ARITHMETIC)
                || type.equals(OUT_OF_BOUNDS)
                || (type.equals(NULL_POINTER) && !body.isLikeJavac());
    }

    private void showMessage() {
        body.code.invokevirtual(THROWABLE, "getMessage", Type.getMethodDescriptor(Types.STRING), false);
        body.observations.see(Types.STRING);
    }

    /** The top two frames are always the program's own or the JDK's, never those of whatever called the program. */
    private void showTraceLine() {
        Label library = new Label();
        String frame = "java/lang/StackTraceElement";
        int slot = body.reserve(Types.OBJECT);
        body.code.invokevirtual(THROWABLE, "getStackTrace", "()[L" + frame + ";", false);
        body.code.iconst(body.choices.below(2));
        body.code.aload(Types.OBJECT);
        body.code.store(slot, Types.OBJECT);
        body.code.load(slot, Types.OBJECT);
        body.code.invokevirtual(frame, "getModuleName", Type.getMethodDescriptor(Types.STRING), false);
        body.code.ifnonnull(library);
        body.code.load(slot, Types.OBJECT);
        body.code.invokevirtual(frame, "getLineNumber", "()I", false);
        body.observations.see(Type.INT_TYPE);
        body.code.mark(library);
    }
}

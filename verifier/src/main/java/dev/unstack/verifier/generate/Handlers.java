package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Throwing, catching and locking. A range enters the table after those nested in it, so the innermost wins. */
final class Handlers {
    private static final String ARITHMETIC = "java/lang/ArithmeticException";
    private static final String NULL_POINTER = "java/lang/NullPointerException";
    private static final String OUT_OF_BOUNDS = "java/lang/ArrayIndexOutOfBoundsException";
    private static final String RUNTIME = "java/lang/RuntimeException";
    private static final String THROWABLE = "java/lang/Throwable";

    /** The messages of these name no class loader, so they are the same on every run. */
    private static final List<String> WITH_STABLE_MESSAGE = List.of(ARITHMETIC, NULL_POINTER, OUT_OF_BOUNDS);

    private static final List<String> THROWN = List.of(ARITHMETIC, RUNTIME, "java/lang/IllegalStateException");
    private static final List<String> CAUGHT = List.of(
            ARITHMETIC, ARITHMETIC, NULL_POINTER, OUT_OF_BOUNDS, RUNTIME, RUNTIME, THROWABLE, "java/lang/LinkageError");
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
                option(2, this::overlapping),
                option(new Loops(body).fit(), 1, this::retry));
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
        for (int clauses = body.choices.among(1, 1, 2); clauses > 0; clauses--) {
            body.jump(end);
            catchClause(from, to);
        }
    }

    /** Two ranges that share their middle, which no nesting of {@code try} statements gives. */
    private void overlapping() {
        Label firstFrom = body.here();
        Label secondFrom = protectedBlock(body.context());
        Label firstTo = protectedBlock(body.context());
        Label secondTo = protectedBlock(body.context());
        body.jump(end);
        catchClause(firstFrom, firstTo);
        body.jump(end);
        catchClause(secondFrom, secondTo);
    }

    /** A loop whose only way round is an exception edge. */
    private void retry() {
        body.code.iconst(RETRIES);
        Local fuel = body.define(Type.INT_TYPE, false);
        body.within(body.context().repeated(RETRIES + 1), () -> {
            Label from = body.here();
            Label to = protectedBlock(body.context());
            body.jump(end);
            catchClause(from, to);
            new Loops(body).spendOrLeave(fuel, end);
            body.jump(from);
        });
    }

    private void tryFinally() {
        Label from = body.here();
        Label to = protectedBlock(body.context());
        body.jump(end);
        startHandler(from, to, null);
        int pending = body.reserve(Types.OBJECT);
        body.code.store(pending, Types.OBJECT);
        body.observations.showLocals(40);
        body.code.load(pending, Types.OBJECT);
        body.code.athrow();
    }

    private void startHandler(Label from, Label to, @Nullable String type) {
        body.code.visitTryCatchBlock(from, to, body.here(), type);
    }

    private void catchClause(Label from, Label to) {
        boolean isOwn = body.has(Feature.OWN_EXCEPTIONS) && body.choices.percent(50);
        String type = isOwn ? FailureClass.NAME : body.choices.among(CAUGHT);
        startHandler(from, to, type);
        boolean details = body.has(Feature.EXCEPTION_DETAILS);
        body.choices.oneOf(
                option(2, body.code::pop),
                option(isOwn, 8, () -> FailureClass.consume(body)),
                option(3, () -> body.observations.see(Types.OBJECT)),
                option(details && WITH_STABLE_MESSAGE.contains(type), 12, this::showMessage),
                option(details && type.equals(ARITHMETIC), 12, this::showTraceLine));
        body.observations.showLocals(30);
        if (body.choices.percent(50)) {
            body.statements.block();
        }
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

    /** Locks as javac does: whichever way the block ends, the monitor is released. */
    void synchronizedBlock() {
        if (body.program.referenceTypes().isEmpty()) {
            body.code.tconst(Types.MAIN);
        } else {
            body.expressions.push(body.references.anyType(), 1);
        }
        int lock = body.reserve(Types.OBJECT);
        body.code.dup();
        body.code.store(lock, Types.OBJECT);
        body.code.monitorenter();
        Label from = body.here();
        body.statements.block(body.context().sealed());
        if (body.choices.percent(30)) {
            showWhetherHeld(lock);
        }
        Label to = release(lock);
        body.jump(end);
        startHandler(from, to, null);
        release(lock);
        body.code.athrow();
        body.code.mark(end);
        if (body.choices.percent(30)) {
            showWhetherHeld(lock);
        }
    }

    private Label release(int lock) {
        body.code.load(lock, Types.OBJECT);
        body.code.monitorexit();
        return body.here();
    }

    private void showWhetherHeld(int lock) {
        body.code.load(lock, Types.OBJECT);
        body.code.invokestatic("java/lang/Thread", "holdsLock", "(Ljava/lang/Object;)Z", false);
        body.observations.consume(Type.INT_TYPE);
    }
}

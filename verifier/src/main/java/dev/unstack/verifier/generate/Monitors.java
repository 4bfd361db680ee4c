package dev.unstack.verifier.generate;

import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Locks as javac does: whichever way a block ends, its monitor is released. */
final class Monitors {
    private final Body body;

    Monitors(Body body) {
        this.body = body;
    }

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
        showWhetherHeldSometimes(lock);
        Label to = release(lock);
        Label end = new Label();
        body.jump(end);
        Label handler = body.here();
        body.code.visitTryCatchBlock(from, to, handler, null);
        new Handlers(body).throwAgainAfter(() -> body.code.visitTryCatchBlock(handler, release(lock), handler, null));
        body.code.mark(end);
        showWhetherHeldSometimes(lock);
    }

    private Label release(int lock) {
        body.code.load(lock, Types.OBJECT);
        body.code.monitorexit();
        return body.here();
    }

    /** Java has no name for the local that holds the lock. */
    private void showWhetherHeldSometimes(int lock) {
        if (body.choices.percent(30) && !body.isLikeJavac()) {
            body.code.load(lock, Types.OBJECT);
            body.code.invokestatic("java/lang/Thread", "holdsLock", "(Ljava/lang/Object;)Z", false);
            body.observations.consume(Type.INT_TYPE);
        }
    }
}

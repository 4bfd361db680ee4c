package dev.unstack.translator.assemble;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.ir.Literal;
import java.util.Objects;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** Constants in the form that ASM takes them, for which it has no common type. */
final class AsmConstants {
    private AsmConstants() {}

    static Object of(Constant constant) {
        if (constant instanceof Constant.OfClass type) {
            return Type.getObjectType(type.name());
        } else if (constant instanceof Constant.OfMethodType type) {
            return Type.getMethodType(type.descriptor());
        } else if (constant instanceof Constant.Handle handle) {
            return handle(handle);
        } else if (constant instanceof Constant.Dynamic dynamic) {
            DynamicRef ref = dynamic.ref();
            return new ConstantDynamic(ref.name(), ref.descriptor(), handle(ref.bootstrap()), arguments(ref));
        }
        return Objects.requireNonNull(
                Objects.requireNonNull(Literal.of(constant)).boxed());
    }

    static Handle handle(Constant.Handle handle) {
        return new Handle(handle.kind(), handle.owner(), handle.name(), handle.descriptor(), handle.isInterface());
    }

    static Object[] arguments(DynamicRef ref) {
        return ref.arguments().stream().map(AsmConstants::of).toArray();
    }
}

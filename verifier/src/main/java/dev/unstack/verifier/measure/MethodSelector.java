package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.function.Predicate;

/**
 * Methods as a user names them.
 *
 * @param text {@code Class.name}. The class needs no package, and a descriptor may follow
 */
public record MethodSelector(String text) implements Predicate<MethodInfo> {
    @Override
    public boolean test(MethodInfo candidate) {
        String name = dotted("." + candidate.owner().name() + "." + candidate.name());
        return name.endsWith(dotted("." + name()))
                && candidate.descriptor().startsWith(text.substring(name().length()));
    }

    /** The internal name of the class, as far as it is given. */
    public String className() {
        return name().substring(0, Math.max(0, name().lastIndexOf('.'))).replace('.', '/');
    }

    private String name() {
        int descriptor = text.indexOf('(');
        return descriptor < 0 ? text : text.substring(0, descriptor);
    }

    private static String dotted(String name) {
        return name.replace('/', '.').replace('$', '.');
    }
}

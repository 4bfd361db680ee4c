package dev.unstack.verifier.trial;

import dev.unstack.translator.classfile.ClassSource;
import java.lang.reflect.InvocationTargetException;

/**
 * The real JVM that this process runs on. It calls methods only: a {@code main} method would print to this process's
 * streams, and could end it.
 */
public final class LocalJvm implements Machine {
    @Override
    public String name() {
        return JAVA;
    }

    @Override
    public Result run(Subject subject, Budget budget) {
        if (!(subject.entry() instanceof Entry.Call call)) {
            throw new IllegalArgumentException("a main method needs a JVM of its own");
        }
        return Deadline.within(budget.time(), () -> call(subject, call));
    }

    private static Result call(Subject subject, Entry.Call call) throws ReflectiveOperationException {
        Loader loader = new Loader(subject.classes());
        loader.setDefaultAssertionStatus(subject.assertions());
        try {
            return Result.returned(call.reflectOn(loader.loadClass(call.className())));
        } catch (InvocationTargetException e) {
            return Result.threw(e.getTargetException());
        } catch (Error beforeTheCall) {
            // Reflection does not wrap what linking or initialising the method's own class throws.
            return Result.threw(beforeTheCall);
        }
    }

    private static final class Loader extends ClassLoader {
        private final ClassSource source;

        /** It is named like the application loader, since the messages of some exceptions quote that name. */
        Loader(ClassSource source) {
            super("app", getPlatformClassLoader());
            this.source = source;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = source.read(name.replace('.', '/'));
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}

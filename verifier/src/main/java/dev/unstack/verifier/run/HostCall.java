package dev.unstack.verifier.run;

import dev.unstack.translator.classfile.ClassSource;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;

/** Calls a static method on the real JVM that this process runs on, with its classes loaded afresh. */
final class HostCall {
    private HostCall() {}

    static Outcome make(ClassSource classes, Entry.Call call, Duration time) {
        return Deadline.within(time, () -> call(classes, call)).orElseGet(() -> Outcome.outOfTime(time));
    }

    private static Outcome call(ClassSource classes, Entry.Call call) {
        Loader loader = new Loader(classes);
        loader.setDefaultAssertionStatus(false);
        try {
            return Outcome.returned(call.reflectOn(loader.loadClass(call.className())));
        } catch (InvocationTargetException e) {
            return Outcome.threw(e.getTargetException());
        } catch (Error beforeTheCall) {
            // Reflection does not wrap what linking or initialising the method's own class throws.
            return Outcome.threw(beforeTheCall);
        } catch (ReflectiveOperationException | RuntimeException e) {
            return Outcome.failed(e);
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

package dev.unstack.translator.classfile;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Looks for a class as the application class loader does: in the JDK first, then in the source. */
final class SourceHierarchy implements ClassHierarchy {
    private record Answer(@Nullable ClassFile file, boolean isGuest) {}

    private static final Answer UNKNOWN = new Answer(null, false);

    private final ClassSource source;
    private final Map<String, Answer> answers = new ConcurrentHashMap<>();

    SourceHierarchy(ClassSource source) {
        this.source = source;
    }

    @Override
    public @Nullable ClassFile find(String internalName) {
        return answer(internalName).file;
    }

    @Override
    public boolean isGuest(String internalName) {
        return answer(internalName).isGuest;
    }

    private Answer answer(String name) {
        Answer known = answers.get(name);
        if (known != null) {
            return known;
        }
        Answer found = search(name);
        known = answers.putIfAbsent(name, found);
        return known == null ? found : known;
    }

    private Answer search(String name) {
        if (name.startsWith("[")) {
            return UNKNOWN;
        }
        if (JdkClasses.ownsPackageOf(name)) {
            return new Answer(JdkClasses.find(name), false);
        }
        try {
            byte[] bytes = source.read(name);
            ClassFile file = bytes == null ? null : ClassFile.parse(bytes, name);
            return file != null && file.name().equals(name) ? new Answer(file, true) : UNKNOWN;
        } catch (BadInputException e) {
            // The fault is reported if the program ever loads the class, and not before.
            return UNKNOWN;
        }
    }
}

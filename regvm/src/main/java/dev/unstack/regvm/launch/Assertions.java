package dev.unstack.regvm.launch;

import dev.unstack.regvm.unsafe.Loaders;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which guest classes check their assertions, in every class loader. Immutable. */
public final class Assertions {
    private static final String SUBPACKAGES = "...";

    private final boolean byDefault;

    /** As in a class loader, null is the name of the unnamed package. */
    private final Map<@Nullable String, Boolean> packages;

    private final Map<String, Boolean> classes;

    private Assertions(boolean byDefault, Map<@Nullable String, Boolean> packages, Map<String, Boolean> classes) {
        this.byDefault = byDefault;
        this.packages = new HashMap<>(packages);
        this.classes = new HashMap<>(classes);
    }

    public static Assertions all(boolean enabled) {
        return new Assertions(enabled, Map.of(), Map.of());
    }

    /** As {@code -ea:SCOPE} or {@code -da:SCOPE}. A scope is a class, a package and three dots, or empty for all. */
    public Assertions with(String scope, boolean enabled) {
        var next = new Assertions(scope.isEmpty() ? enabled : byDefault, packages, classes);
        if (scope.endsWith(SUBPACKAGES)) {
            String name = scope.substring(0, scope.length() - SUBPACKAGES.length());
            next.packages.put(name.isEmpty() ? null : name, enabled);
        } else if (!scope.isEmpty()) {
            next.classes.put(scope, enabled);
        }
        return next;
    }

    /** Whether assertions are on in the classes that no scope names. */
    public boolean byDefault() {
        return byDefault;
    }

    public void applyTo(ClassLoader loader) {
        Loaders.presetAssertions(loader, byDefault, new HashMap<>(packages), new HashMap<>(classes));
    }
}

package dev.unstack.regvm.launch;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code java} that each VM must honour itself, since the JVM under it has been started for us.
 *
 * @param systemLoader the class that {@code -Djava.system.class.loader} names, if any
 * @param properties the system properties that describe the launch, for a VM that owns its process
 */
public record LaunchOptions(
        Assertions assertions,
        ModuleOptions modules,
        @Nullable String systemLoader,
        Map<String, String> properties) {
    public static final LaunchOptions NONE =
            new LaunchOptions(Assertions.all(false), ModuleOptions.NONE, null, Map.of());

    public LaunchOptions withAssertions(Assertions others) {
        return new LaunchOptions(others, modules, systemLoader, properties);
    }
}

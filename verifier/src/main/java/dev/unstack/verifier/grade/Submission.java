package dev.unstack.verifier.grade;

import dev.unstack.translator.Classes;
import dev.unstack.translator.FrontEnd;
import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.pass.SsaRoundTrip;
import dev.unstack.translator.ssa.SsaConstructor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/** A student's plug-in, with a {@link Watchdog} around its code. Each method may throw a {@link Rejection}. */
final class Submission {
    private final Watchdog watchdog;
    private final ClassLoader loader;

    Submission(Path file, Watchdog watchdog) {
        this.watchdog = watchdog;
        try {
            if (!Files.isDirectory(file)) {
                // A class loader would take a torn jar for an empty one.
                new JarFile(file.toFile()).close();
            }
            loader = new URLClassLoader(new URL[] {file.toUri().toURL()}, Pass.class.getClassLoader());
        } catch (IOException e) {
            throw new Rejection("it is not a whole jar: " + e.getMessage(), null);
        }
    }

    /** The passes of these names, or all if there is no name. */
    List<Pass> passes(List<String> names) {
        List<Pass> all = providers(Pass.class).stream().map(this::watched).toList();
        if (names.isEmpty()) {
            return all;
        }
        return names.stream()
                .map(name -> all.stream()
                        .filter(pass -> pass.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new Rejection("it has no pass named " + name, null)))
                .toList();
    }

    private Pass watched(Pass pass) {
        String name = loading(() -> Objects.requireNonNull(pass.name(), "a pass's name is null"));
        return new Pass() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public boolean run(Function function, PassContext context) {
                return on(function, () -> pass.run(function, context));
            }
        };
    }

    Pass ssaConstruction() {
        return watched(new SsaRoundTrip(only(SsaConstructor.class)));
    }

    Allocator allocator() {
        Allocator allocator = only(Allocator.class);
        return (function, registers) -> on(function, () -> {
            // The allocation is the student's code too, so all that it has to say is asked now.
            Allocation allocation = Objects.requireNonNull(allocator.allocate(function, registers), "no allocation");
            return Allocation.of(
                    function,
                    function.variables().stream().collect(Collectors.toMap(each -> each, allocation::registerOf)));
        });
    }

    /** What the submission's front end makes of a source. */
    Classes compile(Path source) {
        FrontEnd frontEnd = only(FrontEnd.class);
        String place = "on " + source.getFileName();
        try {
            return watchdog.call(() -> place, () -> {
                try {
                    return Classes.of(frontEnd.compile(source));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (InvalidIrException | BadInputException e) {
            throw new Rejection(place + ", its IR is invalid: " + e.getMessage(), null);
        } catch (RuntimeException | Error e) {
            throw new Rejection(place + ", it throws " + e, e);
        }
    }

    private <T> T on(Function function, Supplier<T> work) {
        return watchdog.call(() -> "on " + function.method(), work);
    }

    private <T> T only(Class<T> service) {
        List<T> providers = providers(service);
        if (providers.size() > 1) {
            throw new Rejection("it provides more than one " + service.getSimpleName(), null);
        }
        return providers.get(0);
    }

    private <T> List<T> providers(Class<T> service) {
        List<T> providers = loading(() -> ServiceLoader.load(service, loader).stream()
                .map(ServiceLoader.Provider::get)
                .toList());
        if (providers.isEmpty()) {
            throw new Rejection("it lists no provider in META-INF/services/" + service.getName(), null);
        }
        return providers;
    }

    private <T> T loading(Supplier<T> work) {
        try {
            return watchdog.call(() -> "while it is loaded", work);
        } catch (RuntimeException | Error e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new Rejection("it cannot be loaded: " + cause, cause);
        }
    }
}

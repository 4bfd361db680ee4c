package dev.unstack.verifier.report.listing;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates classes on all cores, and hands on the results in the order of the input. A failure stops nothing. */
public final class Batch {
    /** How far each thread may run ahead of the results that have been taken, which bounds the text held. */
    private static final int CLASSES_AHEAD = 64;

    /** The listing and the figures of one class. */
    public record Result(String text, Tally tally) {}

    private final Classes classes;
    private final TranslationOptions options;
    private final Translator shared;
    private final Target target;
    private final Listing listing;
    private final @Nullable List<MethodInfo> only;
    private final List<Supplier<ClassFile>> files = new ArrayList<>();

    /** Takes the given methods, or every method if they are null. */
    public Batch(
            Classes classes,
            TranslationOptions options,
            Target target,
            Listing listing,
            @Nullable List<MethodInfo> only) {
        this.classes = classes;
        this.options = options;
        this.shared = new Translator(options, classes);
        this.target = target;
        this.listing = listing;
        this.only = only;
        if (only == null) {
            classes.names().forEach(name -> files.add(() -> classes.get(name)));
        } else {
            only.stream().map(MethodInfo::owner).distinct().forEach(owner -> files.add(() -> owner));
        }
    }

    /** The number of classes. */
    public int size() {
        return files.size();
    }

    /** Gives each result to a consumer, on this thread, for as long as it answers true. */
    public void run(Predicate<Result> consumer) throws InterruptedException {
        int threads = Runtime.getRuntime().availableProcessors();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Queue<Future<Result>> pending = new ArrayDeque<>();
            int submitted = 0;
            do {
                while (submitted < files.size() && pending.size() < threads * CLASSES_AHEAD) {
                    Supplier<ClassFile> file = files.get(submitted++);
                    pending.add(pool.submit(() -> translate(file)));
                }
            } while (!pending.isEmpty() && consumer.test(pending.remove().get()));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                throw new BadInputException("the input needs more memory than this JVM has; raise it with -Xmx", e);
            }
            throw new IllegalStateException(e);
        } finally {
            pool.shutdownNow();
        }
    }

    private Result translate(Supplier<ClassFile> source) {
        Tally tally = Tally.ofOneClass();
        ClassFile file;
        try {
            file = source.get();
        } catch (BadInputException e) {
            tally.unreadable().add(String.valueOf(e.getMessage()));
            return new Result("", tally);
        }
        Translator translator = shared.withOptions(options.withListener(new SkipRecorder(tally)));
        List<MachineCode> translated = new ArrayList<>();
        for (MethodInfo method : file.methods()) {
            if (method.code() != null && (only == null || only.contains(method))) {
                try {
                    BytecodeVerifier.verifyLeniently(method, classes);
                    MachineCode code = target.translate(method, translator);
                    tally.count(code, target);
                    translated.add(code);
                } catch (VerificationException | TranslationException e) {
                    tally.fail(method, String.valueOf(e.getMessage()));
                }
            }
        }
        return new Result(listing.show(file, translated, shared), tally);
    }

    private record SkipRecorder(Tally tally) implements PassListener {
        @Override
        public void skipped(Function function, Pass pass, String reason) {
            tally.skips().add(pass.name() + " skipped " + function.method() + ": " + reason);
        }
    }
}

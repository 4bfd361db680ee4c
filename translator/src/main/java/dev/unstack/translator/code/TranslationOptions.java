package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.Profile;
import dev.unstack.translator.pass.StandardPasses;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How methods are translated. It is immutable: start from {@link #at} and change what differs. */
public final class TranslationOptions {
    private final Level level;
    private final List<Pass> passes;
    private final boolean checksEachPass;
    private final PassListener listener;
    private final PassFilter filter;
    private final Profile profile;
    private final @Nullable Predicate<MethodInfo> neverInlined;
    private final @Nullable Allocator allocator;

    private TranslationOptions(
            Level level,
            List<Pass> passes,
            boolean checksEachPass,
            PassListener listener,
            PassFilter filter,
            Profile profile,
            @Nullable Predicate<MethodInfo> neverInlined,
            @Nullable Allocator allocator) {
        this.allocator = allocator;
        this.level = level;
        this.passes = List.copyOf(passes);
        this.checksEachPass = checksEachPass;
        this.listener = listener;
        this.filter = filter;
        this.profile = profile;
        this.neverInlined = neverInlined;
    }

    /** {@return the options of a level} */
    public static TranslationOptions at(Level level) {
        List<Pass> passes = level == Level.O2 ? StandardPasses.optimising() : List.of();
        return new TranslationOptions(
                level, passes, false, PassListener.NONE, PassFilter.ALL, Profile.NONE, null, null);
    }

    /** {@return the level} Passes need SSA form, so with any of them {@code O0} acts as {@code O1}. */
    public Level level() {
        return level;
    }

    /** {@return the pipeline} */
    public List<Pass> passes() {
        return passes;
    }

    /** {@return whether the IR is checked after lifting and after each pass, to name the one that breaks it} */
    public boolean checksEachPass() {
        return checksEachPass;
    }

    /** {@return what is told of each pass that runs} */
    public PassListener listener() {
        return listener;
    }

    /** {@return what decides which passes run on which methods} */
    public PassFilter filter() {
        return filter;
    }

    /** {@return what the program has been seen to do} */
    public Profile profile() {
        return profile;
    }

    /** {@return these options with another pipeline} */
    public TranslationOptions withPasses(List<? extends Pass> pipeline) {
        return new TranslationOptions(
                level, List.copyOf(pipeline), checksEachPass, listener, filter, profile, neverInlined, allocator);
    }

    /**
     * {@return these options with the pipeline cut off after the first pass of this name}
     *
     * @throws BadInputException if the pipeline has no such pass
     */
    public TranslationOptions stoppingAfter(String passName) {
        for (int i = 0; i < passes.size(); i++) {
            if (passes.get(i).name().equals(passName)) {
                return withPasses(passes.subList(0, i + 1));
            }
        }
        throw new BadInputException("no pass named '" + passName + "' runs; the pipeline is "
                + passes.stream().map(Pass::name).toList());
    }

    /** {@return these options with the check after each pass turned on or off} */
    public TranslationOptions withChecks(boolean checks) {
        return new TranslationOptions(level, passes, checks, listener, filter, profile, neverInlined, allocator);
    }

    /** {@return these options with another listener} */
    public TranslationOptions withListener(PassListener newListener) {
        return new TranslationOptions(
                level, passes, checksEachPass, newListener, filter, profile, neverInlined, allocator);
    }

    /** {@return these options with another filter} */
    public TranslationOptions withFilter(PassFilter newFilter) {
        return new TranslationOptions(
                level, passes, checksEachPass, listener, newFilter, profile, neverInlined, allocator);
    }

    /** {@return these options with another profile} */
    public TranslationOptions withProfile(Profile newProfile) {
        return new TranslationOptions(
                level, passes, checksEachPass, listener, filter, newProfile, neverInlined, allocator);
    }

    /** {@return these options with some methods that are always called, and never inlined} */
    public TranslationOptions neverInlining(Predicate<MethodInfo> methods) {
        return new TranslationOptions(level, passes, checksEachPass, listener, filter, profile, methods, allocator);
    }

    /** {@return these options with an allocator that every {@code register-K} uses in place of its own} */
    public TranslationOptions withAllocator(Allocator newAllocator) {
        return new TranslationOptions(
                level, passes, checksEachPass, listener, filter, profile, neverInlined, newAllocator);
    }

    /** {@return the allocator for {@code register-K}, or null for the machine's own} */
    public @Nullable Allocator allocator() {
        return allocator;
    }

    @Nullable
    Predicate<MethodInfo> neverInlined() {
        return neverInlined;
    }
}

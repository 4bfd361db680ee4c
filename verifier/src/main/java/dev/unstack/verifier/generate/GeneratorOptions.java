package dev.unstack.verifier.generate;

import dev.unstack.translator.classfile.BadInputException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What generated programs may be like. Start from {@link #DEFAULT}. Options that contradict one another are refused
 * with a {@link BadInputException}.
 *
 * @param always the features that every program has, along with those that they build on
 * @param never the features that no program has; the others are left to chance
 * @param release the Java release whose class version and library the programs keep to, or {@link #ANY_RELEASE}
 * @param isLikeJavac whether the code keeps to what Java source can say, in the shapes that javac gives it
 * @param packageName the package of the classes, such as {@code com.example}, or empty; a program's result is the same
 *     in any package, but for the messages that {@link Feature#EXCEPTION_DETAILS} shows
 */
public record GeneratorOptions(
        Set<Feature> always, Set<Feature> never, int release, boolean isLikeJavac, String packageName) {
    /** Release 17, or release 5 for a program with {@link Feature#SUBROUTINES}. */
    public static final int ANY_RELEASE = 0;

    static final int OLDEST_RELEASE = 5;
    static final int USUAL_RELEASE = 17;
    private static final int NEWEST_RELEASE = 25;
    /** Identifiers that each end in a dot. Only the JDK may define classes under {@code java}. */
    private static final Pattern PACKAGE =
            Pattern.compile("(?!java\\.)(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*\\.)+");

    /** Every feature left to chance, in the unnamed package. */
    public static final GeneratorOptions DEFAULT = new GeneratorOptions(Set.of(), Set.of(), ANY_RELEASE, false, "");

    /** Checks that some program can meet the options. */
    public GeneratorOptions {
        always = inOrder(always.stream());
        never = inOrder(never.stream());
        if (release != ANY_RELEASE && (release < OLDEST_RELEASE || release > NEWEST_RELEASE)) {
            throw new BadInputException(
                    "the release must be from " + OLDEST_RELEASE + " to " + NEWEST_RELEASE + ", not " + release);
        }
        if (!packageName.isEmpty() && !PACKAGE.matcher(packageName + ".").matches()) {
            throw new BadInputException("'" + packageName + "' cannot be the name of a program's package");
        }
        int target = releaseFor(always, release);
        for (Feature feature : always) {
            for (Feature needed : feature.withPrerequisites().toList()) {
                if (never.contains(needed)) {
                    throw new BadInputException(feature + " is switched on, but " + needed + " is switched off");
                }
            }
            if (!feature.fitsRelease(target)) {
                throw new BadInputException(feature + " cannot be had in release " + target
                        + (target == release ? "" : ", which subroutines need"));
            }
            if (isLikeJavac && feature.isBeyondJavac()) {
                throw new BadInputException(feature + " cannot be had in code like javac's");
            }
        }
    }

    private static Set<Feature> inOrder(Stream<Feature> features) {
        return Collections.unmodifiableSet(
                features.collect(Collectors.toCollection(() -> EnumSet.noneOf(Feature.class))));
    }

    /** The release of a program with these features, where the user has asked for one or for any. */
    static int releaseFor(Set<Feature> features, int asked) {
        if (asked != ANY_RELEASE) {
            return asked;
        }
        return features.contains(Feature.SUBROUTINES) ? OLDEST_RELEASE : USUAL_RELEASE;
    }

    /** {@return these options, with the features in every program} */
    public GeneratorOptions with(Feature... features) {
        Set<Feature> more = inOrder(Stream.concat(always.stream(), Stream.of(features)));
        return new GeneratorOptions(more, never, release, isLikeJavac, packageName);
    }

    /** {@return these options, with the features in no program} */
    public GeneratorOptions without(Feature... features) {
        Set<Feature> more = inOrder(Stream.concat(never.stream(), Stream.of(features)));
        return new GeneratorOptions(always, more, release, isLikeJavac, packageName);
    }

    /** {@return these options, for a Java release from 5 to 25} */
    public GeneratorOptions forRelease(int target) {
        return new GeneratorOptions(always, never, target, isLikeJavac, packageName);
    }

    /** {@return these options, for code that a decompiler can turn into Java} */
    public GeneratorOptions likeJavac() {
        return new GeneratorOptions(always, never, release, true, packageName);
    }

    /** {@return these options, with the classes in a package} */
    public GeneratorOptions inPackage(String name) {
        return new GeneratorOptions(always, never, release, isLikeJavac, name);
    }

    /** Draws the features of one program. */
    Set<Feature> choose(Choices choices) {
        Set<Feature> chosen = EnumSet.noneOf(Feature.class);
        always.stream().flatMap(Feature::withPrerequisites).forEach(chosen::add);
        for (Feature feature : Feature.values()) {
            if (choices.percent(feature.percent()) && allows(feature, chosen)) {
                chosen.add(feature);
            }
        }
        return chosen;
    }

    private boolean allows(Feature feature, Set<Feature> chosen) {
        Set<Feature> all = inOrder(Stream.concat(chosen.stream(), Stream.of(feature)));
        int target = releaseFor(all, release);
        return !never.contains(feature)
                && !(isLikeJavac && feature.isBeyondJavac())
                && feature.withPrerequisites().allMatch(all::contains)
                && all.stream().allMatch(each -> each.fitsRelease(target));
    }
}

package dev.unstack.verifier.generate;

import dev.unstack.translator.classfile.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of the JVM, or a class of optimisation, that a program may exercise. Each program gets a random subset, so
 * that it is small and uses those few parts densely: the idea known as swarm testing. Features that make the JVM define
 * more classes are rarer. {@link GeneratorOptions} switches them on and off.
 */
public enum Feature {
    /** Expressions that tempt a simplifier. */
    ALGEBRA(75),
    /** Expressions that come twice, or nearly so, within and across blocks. */
    REDUNDANCY(70),
    /** Conditionals, early exits and guarded operations. */
    BRANCHES(85),
    /** Comparisons that overflow, narrowing or an earlier comparison seems to decide. */
    RANGES(80, BRANCHES),
    /** Counted loops of any start, step and bound, and variables derived from their counters. */
    LOOPS(75),
    /** A method of pure computation that is called on thirty sets of inputs. */
    SWEEPS(60),
    /** A loop long enough for a JVM to compile it while it runs. It takes millions of steps. */
    HOT_LOOPS(0.3, LOOPS),
    /** Loops with several entries. */
    IRREDUCIBLE_LOOPS(25),
    /** Both kinds of switch. */
    SWITCHES(30),
    /** Nested and overlapping handlers, and {@code finally}. */
    HANDLERS(60),
    /** Every form of {@code dup}, {@code pop} and {@code swap}. */
    SHUFFLES(35),
    /** Static fields of the main class. */
    STATIC_FIELDS(55),
    /** Arrays of one or two dimensions. */
    ARRAYS(35),
    /** Runs of loads and stores through aliases. */
    HEAP_TRAFFIC(60),
    /** Instances of a class of the program's own. */
    OBJECTS(35),
    /** Overriding, hidden fields and casts. */
    SUBCLASSES(45, OBJECTS),
    /** Abstract methods of interfaces and, from release 8, default and static ones. */
    INTERFACES(40, SUBCLASSES),
    /** The classes are members of the main class, and one has an inner class. */
    NESTED_CLASSES(12, OBJECTS),
    /** An enum, and switches on it. */
    ENUMS(3),
    /** A record. */
    RECORDS(3),
    /** Static initialisers, which may fail. */
    INITIALISERS(15),
    /** Synchronized blocks and methods. */
    MONITORS(15),
    /** Methods of {@code Math}, {@code String} and the boxes. */
    LIBRARY_CALLS(20),
    /** A method that calls itself. */
    RECURSION(10),
    /** Final fields, which code may read before they are set. */
    FINAL_FIELDS(25),
    /** An exception class of the program's own, whose superclass is the JDK's. */
    OWN_EXCEPTIONS(15, HANDLERS),
    /** Overrides of {@code hashCode}, which the JDK calls. */
    CALLBACKS(10, OBJECTS),
    /** Instructions that verify but fail to link. */
    BROKEN_LINKS(6),
    /** More parameters and live locals than the short forms of register code can name. */
    MANY_VALUES(5),
    /**
     * The messages and line numbers of caught exceptions become part of the result. Without this feature, no name, line
     * number, stack trace or message of the JVM's does.
     */
    EXCEPTION_DETAILS(20, HANDLERS),
    /** Locals past slot 255, constants past index 255, and jumps with four-byte offsets. */
    WIDE_FORMS(4),
    /** Lambdas and, from release 9, string concatenation. */
    DYNAMIC_CALLS(4),
    /** {@code jsr} and {@code ret}, in class files of release 5. */
    SUBROUTINES(5);

    private final double percent;
    private final @Nullable Feature prerequisite;

    Feature(double percent) {
        this(percent, null);
    }

    Feature(double percent, @Nullable Feature prerequisite) {
        this.percent = percent;
        this.prerequisite = prerequisite;
    }

    /**
     * {@return the feature with this name on the command line}
     *
     * @throws BadInputException if there is none
     */
    public static Feature named(String name) {
        return Stream.of(values())
                .filter(feature -> feature.toString().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("there is no feature '" + name + "'; there are " + List.of(values())));
    }

    /** The share of programs that have this feature, among those that have its prerequisite. */
    double percent() {
        return percent;
    }

    /** This feature and those that it builds on. */
    Stream<Feature> withPrerequisites() {
        return Stream.iterate(this, Objects::nonNull, feature -> feature.prerequisite);
    }

    boolean fitsRelease(int release) {
        return switch (this) {
            case SUBROUTINES -> release == GeneratorOptions.OLDEST_RELEASE;
            case DYNAMIC_CALLS -> release >= 8;
            case RECORDS -> release >= 16;
            default -> true;
        };
    }

    boolean isBeyondJavac() {
        return switch (this) {
            case IRREDUCIBLE_LOOPS, SHUFFLES, BROKEN_LINKS, WIDE_FORMS, SUBROUTINES -> true;
            default -> false;
        };
    }

    /** {@return the name on the command line, such as {@code static-fields}} */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package dev.unstack.verifier.generate;

/**
 * A part of the JVM that a program may use. Each program gets a random subset, so that it is small and uses those few
 * parts densely: the idea known as swarm testing. Features that make the JVM define more classes are rarer.
 */
enum Feature {
    /** Runs of expressions that tempt a simplifier. */
    ALGEBRA(30),
    BRANCHES(75),
    LOOPS(65),
    IRREDUCIBLE_LOOPS(25),
    SWITCHES(30),
    HANDLERS(50),
    SHUFFLES(35),
    STATIC_FIELDS(55),
    ARRAYS(35),
    /** Runs of loads and stores through aliases. */
    HEAP_TRAFFIC(30),
    OBJECTS(35),
    /** Needs {@link #OBJECTS}. */
    SUBCLASSES(45),
    /** Needs {@link #SUBCLASSES}. */
    INTERFACES(40),
    INITIALISERS(15),
    MONITORS(15),
    LIBRARY_CALLS(20),
    RECURSION(10),
    /** Final fields, which code may read before they are set. */
    FINAL_FIELDS(25),
    /** An exception class of the program's own, whose superclass is the JDK's. Needs {@link #HANDLERS}. */
    OWN_EXCEPTIONS(15),
    /** Overrides of {@code hashCode}, which the JDK calls. Needs {@link #OBJECTS}. */
    CALLBACKS(10),
    /** Instructions that verify but fail to link. */
    BROKEN_LINKS(6),
    /** More parameters and live locals than the short forms of register code can name. */
    MANY_VALUES(5),
    /** The messages and stack traces of caught exceptions become part of the result. */
    EXCEPTION_DETAILS(20),
    /** Locals past slot 255, constants past index 255, and jumps with four-byte offsets. */
    WIDE_FORMS(4),
    /** Lambdas and string concatenation. */
    DYNAMIC_CALLS(4),
    /** {@code jsr} and {@code ret}, in class files too old for {@link #DYNAMIC_CALLS} and default methods. */
    SUBROUTINES(5);

    private final int percent;

    Feature(int percent) {
        this.percent = percent;
    }

    /** The share of programs that have this feature, among those that have what it needs. */
    int percent() {
        return percent;
    }
}

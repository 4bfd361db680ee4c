package dev.unstack.verifier.grade;

import java.util.List;

/**
 * What one submission earned.
 *
 * @param correct whether it kept the behaviour of every program
 * @param marks from 0 to {@link #FULL_MARKS}; 0 unless it is correct
 * @param reason one line: what it saved, or what is wrong with it
 * @param evidence if it is wrong: where a program first goes astray, and that program, shrunk
 */
public record Grade(boolean correct, int marks, String reason, List<String> evidence) {
    /** What a correct submission gets for reaching the goal. */
    public static final int FULL_MARKS = 100;

    /** Copies the evidence. */
    public Grade {
        evidence = List.copyOf(evidence);
    }

    static Grade wrong(String reason, List<String> evidence) {
        return new Grade(false, 0, reason, evidence);
    }

    /** {@return the marks and the reason, and then any evidence} */
    @Override
    public String toString() {
        return marks + "/" + FULL_MARKS + ", " + reason
                + (evidence.isEmpty() ? "" : "\n" + String.join("\n", evidence));
    }
}

/**
 * Marks students' work. {@link dev.unstack.verifier.grade.Assignment} is the way in, for {@code unstack grade} and for
 * a course's own tests. It starts a {@code Marker} process for each submission, in which the one judge decides whether
 * the submission is correct, and a {@link dev.unstack.verifier.grade.Stage} says what it saves.
 */
@NullMarked
package dev.unstack.verifier.grade;

import org.jspecify.annotations.NullMarked;

/**
 * Differential testing from a JUnit 5 test. It needs no JVM flag.
 *
 * <p>{@link dev.unstack.verifier.junit.Engines} asserts that the engines agree on a class, a method or a generated
 * program, and {@link dev.unstack.verifier.junit.Programs} feeds generated programs to a jqwik property:
 *
 * <pre>{@code
 * @Property
 * void myPassKeepsResults(@ForAll(supplier = Programs.class) GeneratedProgram program) {
 *     Engines.standard().withExtraPasses(new MyPass()).assertAgreeOn(program);
 * }
 * }</pre>
 */
@NullMarked
package dev.unstack.verifier.junit;

import org.jspecify.annotations.NullMarked;

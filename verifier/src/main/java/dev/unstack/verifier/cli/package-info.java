/**
 * The command line. Each command is a subclass of {@code UnstackCommand}, listed in {@code Commands}.
 *
 * <p>Options come in two styles. Those of {@code java}, such as {@code -Xss4m} and {@code -ea:com...}, have a grammar
 * of their own and are read by {@code JavaArguments}. Long options are picocli's.
 */
@NullMarked
package dev.unstack.verifier.cli;

import org.jspecify.annotations.NullMarked;

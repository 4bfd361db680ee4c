/**
 * What it takes for the engines to execute the JDK's Java code too: which methods must stay on the host, and bytecode
 * for the lambdas and concatenations that the JDK generates. Read {@link dev.unstack.regvm.jdk.JdkCode} first.
 */
@NullMarked
package dev.unstack.regvm.jdk;

import org.jspecify.annotations.NullMarked;

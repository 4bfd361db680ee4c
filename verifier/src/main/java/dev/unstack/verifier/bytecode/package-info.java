/** Programs held in memory as class files, which the generator makes and the reducer rewrites. */
@NullMarked
package dev.unstack.verifier.bytecode;

import org.jspecify.annotations.NullMarked;

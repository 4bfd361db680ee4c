/**
 * The parts of inlining: which method a call runs, what its body is, and how that takes the place of the call. Start
 * with {@link dev.unstack.translator.inline.Splice}.
 */
@NullMarked
package dev.unstack.translator.inline;

import org.jspecify.annotations.NullMarked;

/** Transformations of the IR. Start with {@link dev.unstack.translator.pass.Pass}. */
@NullMarked
package dev.unstack.translator.pass;

import org.jspecify.annotations.NullMarked;

/**
 * Edits of the IR that several passes make, and that need to know no other class. Start with {@link
 * dev.unstack.translator.rewrite.Graphs}.
 */
@NullMarked
package dev.unstack.translator.rewrite;

import org.jspecify.annotations.NullMarked;

/**
 * What passes know without running anything: which classes will load, what names will resolve to, and what that says of
 * an instruction or a value. Start with {@link dev.unstack.translator.known.Linkage}.
 */
@NullMarked
package dev.unstack.translator.known;

import org.jspecify.annotations.NullMarked;

/**
 * Fields and array elements as passes track them: what a location holds, and what may change it. Start with {@link
 * dev.unstack.translator.memory.KnownLocation}.
 */
@NullMarked
package dev.unstack.translator.memory;

import org.jspecify.annotations.NullMarked;

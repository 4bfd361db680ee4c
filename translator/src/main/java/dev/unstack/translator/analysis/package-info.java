/**
 * Facts about a function that passes share: dominators, loops, liveness, and a solver for dataflow problems. An
 * analysis describes the function as it was when computed, and does not follow later changes.
 */
@NullMarked
package dev.unstack.translator.analysis;

import org.jspecify.annotations.NullMarked;

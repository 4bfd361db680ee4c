/** Measures how strong the generator is, by the share of mechanical faults in our own passes that it catches. */
@NullMarked
package dev.unstack.benchmarks.mutation;

import org.jspecify.annotations.NullMarked;

/** How a program is named and started. Read {@link dev.unstack.verifier.run.JavaOptions} first. */
@NullMarked
package dev.unstack.verifier.run;

import org.jspecify.annotations.NullMarked;

/**
 * From IR back to class files, which is how IR that was written by hand or by another front end gets to run: as
 * ordinary classes, which are verified like any others.
 */
@NullMarked
package dev.unstack.translator.assemble;

import org.jspecify.annotations.NullMarked;

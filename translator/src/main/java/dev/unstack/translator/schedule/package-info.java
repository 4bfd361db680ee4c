/**
 * Stack scheduling: makes the code of the machine {@code stack-opt}, in which as few values as possible pass through
 * locals. Read {@link dev.unstack.translator.schedule.StackScheduler} first, then {@link
 * dev.unstack.translator.schedule.Promotion}.
 */
@NullMarked
package dev.unstack.translator.schedule;

import org.jspecify.annotations.NullMarked;

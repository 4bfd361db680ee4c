/**
 * Register allocation: gives each variable of a function a place in the frame. Read {@link
 * dev.unstack.translator.allocate.LiveRanges} and {@link dev.unstack.translator.allocate.BinPacking} first, which is
 * all that a machine with unlimited registers needs. {@link dev.unstack.translator.allocate.Allocator} is the place for
 * an allocator of your own.
 */
@NullMarked
package dev.unstack.translator.allocate;

import org.jspecify.annotations.NullMarked;

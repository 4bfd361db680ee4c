/** Benchmarks that show how translation time and memory grow when a method, or a jar, is ten times as large. */
package dev.unstack.scale;

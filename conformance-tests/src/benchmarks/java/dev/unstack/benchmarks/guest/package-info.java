/** Programs that the benchmarks run as guests. They use nothing but the JDK. */
package dev.unstack.benchmarks.guest;

/**
 * Writes what a command has found as text, JSON, CSV, or one HTML file that opens offline.
 *
 * <p>Read {@link dev.unstack.verifier.report.ComparisonText} first. For the page, read {@link
 * dev.unstack.verifier.report.HtmlReport}, then {@code ReportData}, which is all that it knows. The page itself
 * lies among this package's resources; it starts at {@code main.js}.
 */
@NullMarked
package dev.unstack.verifier.report;

import org.jspecify.annotations.NullMarked;

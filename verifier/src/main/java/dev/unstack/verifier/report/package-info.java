/**
 * Writes a comparison as one HTML file that opens offline.
 *
 * <p>Read {@link dev.unstack.verifier.report.HtmlReport}, then {@code ReportData}, which is all that the page knows.
 * The page itself lies among this package's resources; it starts at {@code main.js}.
 */
@NullMarked
package dev.unstack.verifier.report;

import org.jspecify.annotations.NullMarked;

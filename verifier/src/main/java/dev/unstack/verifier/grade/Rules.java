package dev.unstack.verifier.grade;

import java.util.List;

/**
 * All of an assignment but its programs.
 *
 * @param goal the percentage to save for full marks
 * @param passes the names of the submission's passes that run, or none for all
 * @param generated how many generated programs a submission must get right
 * @param millis how long one call of the submission may take
 */
record Rules(Stage stage, double goal, List<String> passes, int registers, int generated, long millis, int megabytes) {}

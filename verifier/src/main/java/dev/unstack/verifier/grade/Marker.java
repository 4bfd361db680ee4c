package dev.unstack.verifier.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.verifier.run.agent.Agent;
import dev.unstack.verifier.run.agent.Preparation;
import dev.unstack.verifier.run.conditions.Seeding;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The main class of the process that marks one submission. It answers with marked lines on standard output. */
final class Marker {
    static final String MARK = "unstack-grade ";

    private static final int RESERVE_BYTES = 8 << 20;
    private static final int LONGEST_REASON = 400;

    /** What to mark. The first exercise is the scored one. */
    record Request(Rules rules, List<Exercise> exercises, String submission) {}

    /**
     * What is known so far. With neither part, it says that the submission is about to be loaded.
     *
     * @param objection what is wrong with the assignment, and so no fault of the student's
     */
    record Answer(@Nullable Grade grade, @Nullable String objection) {}

    private final Gson gson = new Gson();
    private final PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final Request request;
    private boolean hasMarks;

    /** Given up to leave room for an answer. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte @Nullable [] reserve = new byte[RESERVE_BYTES];

    private Marker(Path requestFile) throws IOException {
        request = gson.fromJson(Files.readString(requestFile), Request.class);
    }

    /** Takes the request's file. */
    public static void main(String[] arguments) throws IOException {
        Marker marker = new Marker(Path.of(arguments[0]));
        Agent.prepareThisJvm(List.of(new Preparation.Request(Seeding.class, arguments[0] + ".notes")));
        // What a student prints to debug a pass is of no account.
        PrintStream ignored = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(ignored);
        System.setErr(ignored);
        marker.mark();
        Runtime.getRuntime().halt(0);
    }

    private void mark() {
        Examiner examiner;
        try {
            examiner = new Examiner(request.rules(), request.exercises());
        } catch (BadInputException | TranslationException e) {
            answer(new Answer(null, e.getMessage()));
            return;
        }
        answer(new Answer(null, null));
        Watchdog watchdog = new Watchdog(Duration.ofMillis(request.rules().millis()), this::giveUp, this::outOfMemory);
        try {
            answer(examiner.examine(new Submission(Path.of(request.submission()), watchdog), this::answer));
        } catch (Rejection rejection) {
            giveUp(rejection.grade());
        } catch (OutOfMemoryError e) {
            outOfMemory();
        }
    }

    private void outOfMemory() {
        reserve = null;
        giveUp(Grade.wrong("it uses up the heap of " + request.rules().megabytes() + " MiB", List.of()));
    }

    /** If the marks are known, what went wrong was only an attempt to shrink the evidence. */
    private synchronized void giveUp(Grade grade) {
        if (!hasMarks) {
            answer(grade);
        }
        Runtime.getRuntime().halt(0);
    }

    /** A reason may quote an exception of the student's, of any length. */
    private synchronized void answer(Grade grade) {
        String line = grade.reason().lines().findFirst().orElse("");
        String reason = line.length() > LONGEST_REASON ? line.substring(0, LONGEST_REASON) + "..." : line;
        answer(new Answer(new Grade(grade.correct(), grade.marks(), reason, grade.evidence()), null));
        hasMarks = true;
    }

    private void answer(Answer answer) {
        answers.println("\n" + MARK + gson.toJson(answer));
    }
}

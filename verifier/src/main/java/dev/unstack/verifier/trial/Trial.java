package dev.unstack.verifier.trial;

import dev.unstack.verifier.trial.Result.Ending;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the machines of a jury made of one program.
 *
 * @param votes the stack interpreter's result first, and that of the real JVM, if it took part, last
 */
public record Trial(List<Vote> votes) {
    /** One machine's result. */
    public record Vote(Machine machine, Result result) {}

    /** Why nothing can be concluded, or null if something can. */
    public @Nullable String doubt() {
        for (Vote vote : votes) {
            Ending ending = vote.result.ending();
            boolean isAtLimit = ending == Ending.OUT_OF_STEPS || ending == Ending.OUT_OF_TIME;
            if (ending == Ending.UNSUPPORTED || (isAtLimit && vote.equals(votes.get(0)))) {
                return vote.machine.name() + " " + vote.result.summary();
            }
        }
        return null;
    }

    /** The two machines that best show a difference, or null if there is none or the trial is in doubt. */
    public @Nullable Dispute dispute() {
        Vote stack = votes.get(0);
        Vote dissent = votes.stream()
                .filter(vote -> !vote.result.equals(stack.result))
                .findFirst()
                .orElse(null);
        if (dissent == null || doubt() != null) {
            return null;
        }
        Vote last = votes.get(votes.size() - 1);
        boolean isOutvoted = !dissent.equals(last) && dissent.result.equals(last.result) && isJava(last);
        return isOutvoted || !stack.result.isComplete() ? between(dissent, stack) : between(stack, dissent);
    }

    private static boolean isJava(Vote vote) {
        return vote.machine.name().equals(Machine.JAVA);
    }

    private static Dispute between(Vote reference, Vote suspect) {
        return new Dispute(reference.machine, reference.result, suspect.machine, suspect.result);
    }

    /** Says who agrees with whom. */
    public String camps() {
        Map<Result, List<String>> byResult = new LinkedHashMap<>();
        for (Vote vote : votes) {
            byResult.computeIfAbsent(vote.result, result -> new ArrayList<>()).add(vote.machine.name());
        }
        List<List<String>> camps = new ArrayList<>(byResult.values());
        camps.sort(Comparator.comparingInt(List::size));
        if (camps.size() == 2 && camps.get(0).size() == 1 && votes.size() > 2) {
            return camps.get(0).get(0) + " stands alone against " + String.join(", ", camps.get(1));
        }
        return camps.stream().map(camp -> String.join(", ", camp)).collect(Collectors.joining(" against "));
    }
}

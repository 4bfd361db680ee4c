package dev.unstack.verifier.run;

import dev.unstack.verifier.run.agent.Agent;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The first arguments of a child of ours: the plug-ins' path, and how to prepare its JVM. */
final class ChildArguments {
    private ChildArguments() {}

    static List<String> of(Messages messages, List<Preparation.Request> preparations) {
        List<String> words = new ArrayList<>(List.of(messages.pluginPath(), String.valueOf(preparations.size())));
        preparations.forEach(request -> words.addAll(List.of(request.type().getName(), request.argument())));
        return words;
    }

    /** In the child: prepares the JVM, and returns the means to read what else it is sent. */
    static Messages follow(String[] words) throws IOException, ClassNotFoundException {
        List<Preparation.Request> preparations = new ArrayList<>();
        for (int index = 1; index <= Integer.parseInt(words[1]); index++) {
            Class<? extends Preparation> type = Class.forName(words[2 * index]).asSubclass(Preparation.class);
            preparations.add(new Preparation.Request(type, words[2 * index + 1]));
        }
        if (!preparations.isEmpty()) {
            Agent.prepareThisJvm(preparations);
        }
        return Messages.withPluginPath(words[0]);
    }
}

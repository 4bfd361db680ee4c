package dev.unstack.verifier.run;

/**
 * A contender on another version of the program, such as a tool has made of it.
 *
 * @param version which that is, as it follows the contender's name: "after the tool"
 */
public record Transformed(Contender base, String version) implements Contender {
    public static final String BY_TOOL = "after the tool";

    public static Transformed byTool(Contender base) {
        return new Transformed(base, BY_TOOL);
    }

    @Override
    public String key() {
        return "after";
    }

    @Override
    public String name() {
        return base.name() + " " + version;
    }

    @Override
    public String description() {
        return base.description() + " " + version;
    }
}

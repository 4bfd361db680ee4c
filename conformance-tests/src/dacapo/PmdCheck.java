import java.util.List;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;
import net.sourceforge.pmd.RuleViolation;

/** PMD checks a generated class against its rules of best practice. The argument is the number of methods. */
public class PmdCheck {
    public static void main(String[] args) {
        var settings = new PMDConfiguration();
        settings.setThreads(0);
        settings.setIgnoreIncrementalAnalysis(true);
        settings.addRuleSet("category/java/bestpractices.xml");
        try (PmdAnalysis analysis = PmdAnalysis.create(settings)) {
            analysis.files().addSourceFile(source(Integer.parseInt(args[0])), "Sample.java");
            List<RuleViolation> found = analysis.performAnalysisAndCollectReport().getViolations();
            int check = found.stream()
                    .mapToInt(violation -> violation.getBeginLine() * violation.getDescription().hashCode())
                    .sum();
            System.out.println(found.size() + " violations, " + check);
        }
    }

    private static String source(int methods) {
        var text = new StringBuilder("import java.util.*;\nclass Sample {\n");
        for (int i = 0; i < methods; i++) {
            text.append("""
                    private int count%d(ArrayList<String> words, int unused) {
                        int total = %d, spare = 0;
                        for (int i = 0; i < words.size(); i++) {
                            try { total += words.get(i).equals("a") ? 1 : 2; }
                            catch (RuntimeException e) { e.printStackTrace(); }
                        }
                        switch (total) { case 0: System.out.println(total); }
                        return total;
                    }
                    """.formatted(i, i));
        }
        return text.append("}\n").toString();
    }
}

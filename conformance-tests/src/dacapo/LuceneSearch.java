import java.io.IOException;
import java.util.Random;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Lucene indexes generated text in memory, and searches it. The argument is the number of documents. */
public class LuceneSearch {
    private static final String[] SYLLABLES = "ka lo mi ren su ta vo ze bri dun".split(" ");

    public static void main(String[] args) throws IOException {
        var random = new Random(1);
        var directory = new ByteBuffersDirectory();
        var settings = new IndexWriterConfig(new StandardAnalyzer()).setMergeScheduler(new SerialMergeScheduler());
        try (var writer = new IndexWriter(directory, settings)) {
            for (int i = Integer.parseInt(args[0]); i > 0; i--) {
                var text = new StringBuilder();
                for (int words = 0; words < 100; words++) {
                    text.append(word(random)).append(words % 12 == 0 ? ". " : " ");
                }
                var document = new Document();
                document.add(new TextField("text", text.toString(), Field.Store.YES));
                writer.addDocument(document);
            }
        }
        try (var reader = DirectoryReader.open(directory)) {
            var searcher = new IndexSearcher(reader);
            long check = 0;
            for (int i = 0; i < 100; i++) {
                Query query = i % 2 == 0
                        ? new PhraseQuery(2, "text", word(random), word(random))
                        : new PrefixQuery(new Term("text", word(random)));
                for (ScoreDoc hit : searcher.search(query, 5).scoreDocs) {
                    check = check * 31 + hit.doc + Float.floatToIntBits(hit.score);
                }
            }
            System.out.println(reader.numDocs() + " documents, " + check);
        }
    }

    private static String word(Random random) {
        var word = new StringBuilder();
        for (int i = random.nextInt(3); i >= 0; i--) {
            word.append(SYLLABLES[random.nextInt(SYLLABLES.length)]);
        }
        return word.toString();
    }
}

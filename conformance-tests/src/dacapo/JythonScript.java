import java.util.Properties;
import org.python.util.PythonInterpreter;

/** Jython compiles a script to classes, and runs them. The argument is the size of its work. */
public class JythonScript {
    private static final String SCRIPT = """
            class Node(object):
                def __init__(self, key):
                    self.key, self.left, self.right = key, None, None

            def insert(node, key):
                if node is None:
                    return Node(key)
                if key < node.key:
                    node.left = insert(node.left, key)
                else:
                    node.right = insert(node.right, key)
                return node

            def walk(node):
                if node is not None:
                    for key in walk(node.left):
                        yield key
                    yield node.key
                    for key in walk(node.right):
                        yield key

            root, counts = None, {}
            for i in xrange(size):
                root = insert(root, i * 7919 % 1009)
            for key in walk(root):
                word = ('%x' % key)[-1:].upper()
                counts[word] = counts.get(word, 0) + key ** 3
            print sorted(counts.items())[:4]
            """;

    public static void main(String[] args) {
        var settings = new Properties();
        settings.setProperty("python.import.site", "false");
        settings.setProperty("python.cachedir.skip", "true");
        settings.setProperty("python.console.encoding", "UTF-8");
        PythonInterpreter.initialize(System.getProperties(), settings, new String[0]);
        try (var python = new PythonInterpreter()) {
            python.set("size", Integer.parseInt(args[0]));
            python.exec(SCRIPT);
        }
    }
}

import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.xml.parsers.SAXParserFactory;
import org.apache.fop.apps.Fop;
import org.apache.fop.apps.FopFactory;
import org.apache.fop.apps.MimeConstants;
import org.xml.sax.InputSource;

/** FOP lays out generated XSL-FO as PostScript. The argument is the number of sections. */
public class FopRender {
    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        var out = new ByteArrayOutputStream();
        Fop fop = FopFactory.newInstance(URI.create("file:/")).newFop(MimeConstants.MIME_POSTSCRIPT, out);
        SAXParserFactory parsers = SAXParserFactory.newInstance();
        parsers.setNamespaceAware(true);
        var source = new InputSource(new StringReader(document(Integer.parseInt(args[0]))));
        parsers.newSAXParser().parse(source, fop.getDefaultHandler());
        // Its comments hold the date.
        int check = out.toString(StandardCharsets.ISO_8859_1)
                .lines()
                .filter(line -> !line.startsWith("%"))
                .toList()
                .hashCode();
        System.out.println(fop.getResults().getPageCount() + " pages, " + check);
    }

    private static String document(int sections) {
        var text = new StringBuilder("""
                <root xmlns="http://www.w3.org/1999/XSL/Format">
                <layout-master-set><simple-page-master master-name="page" page-width="15cm" page-height="21cm"
                  margin="2cm"><region-body/></simple-page-master></layout-master-set>
                <page-sequence master-reference="page"><flow flow-name="xsl-region-body">
                """);
        for (int i = 0; i < sections; i++) {
            text.append("""
                    <block font-size="14pt" font-weight="bold" keep-with-next="always">Section %d</block>
                    <block text-align="justify" space-after="6pt">%s</block>
                    <table table-layout="fixed" width="100%%"><table-body><table-row>
                      <table-cell border="1pt solid black"><block>stack</block></table-cell>
                      <table-cell border="1pt solid black"><block font-style="italic">register</block></table-cell>
                    </table-row></table-body></table>
                    """.formatted(i, "A machine takes its operands from a stack, or names them. ".repeat(4 + i % 7)));
        }
        return text.append("</flow></page-sequence></root>").toString();
    }
}

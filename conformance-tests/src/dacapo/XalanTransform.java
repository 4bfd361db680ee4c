import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.apache.xalan.processor.TransformerFactoryImpl;

/** Xalan groups and sorts generated XML into HTML. The argument is the number of records. */
public class XalanTransform {
    private static final String STYLE = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:output method="html"/>
              <xsl:key name="shops" match="sale" use="@shop"/>
              <xsl:template match="/sales"><html><body>
                <xsl:for-each select="sale[generate-id() = generate-id(key('shops', @shop)[1])]">
                  <h2><xsl:value-of select="concat(@shop, ': ', sum(key('shops', @shop)/amount))"/></h2>
                  <ol><xsl:apply-templates select="key('shops', @shop)">
                    <xsl:sort select="amount" data-type="number" order="descending"/>
                  </xsl:apply-templates></ol>
                </xsl:for-each>
              </body></html></xsl:template>
              <xsl:template match="sale">
                <li><xsl:value-of select="translate(item, 'aeiou', 'AEIOU')"/>
                  <b><xsl:value-of select="format-number(amount div 100, '#,##0.00')"/></b></li>
              </xsl:template>
            </xsl:stylesheet>
            """;

    public static void main(String[] args) throws TransformerException {
        var sales = new StringBuilder("<sales>");
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            sales.append("<sale shop='s" + i % 23 + "'><item>article " + i + "</item>");
            sales.append("<amount>" + i * 7919 % 100_000 + "</amount></sale>");
        }
        var html = new StringWriter();
        new TransformerFactoryImpl()
                .newTransformer(new StreamSource(new StringReader(STYLE)))
                .transform(new StreamSource(new StringReader(sales + "</sales>")), new StreamResult(html));
        System.out.println(html.toString().length() + " characters, " + html.toString().hashCode());
    }
}

import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.Arrays;
import org.apache.batik.transcoder.TranscoderException;
import org.apache.batik.transcoder.TranscoderInput;
import org.apache.batik.transcoder.TranscoderOutput;
import org.apache.batik.transcoder.image.PNGTranscoder;

/** Batik draws generated SVG as a PNG image. The argument is the number of shapes. */
public class BatikDraw {
    public static void main(String[] args) throws TranscoderException {
        System.setProperty("java.awt.headless", "true");
        var svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="160" height="160">
                <style>path { fill: url(#shade); stroke: navy; stroke-width: 2; fill-opacity: 0.6 }</style>
                <linearGradient id="shade"><stop offset="0" stop-color="gold"/><stop offset="1" stop-color="teal"/>
                </linearGradient>
                """);
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            svg.append("<path transform='translate(80 80) rotate(%d)' d='M%d 0 c 10 -25 30 -20 35 0 s -25 20 -35 0z'/>"
                    .formatted(i * 37, i % 45));
        }
        var input = new TranscoderInput(new StringReader(svg.append("</svg>").toString()));
        input.setURI("file:/drawing.svg");
        var png = new ByteArrayOutputStream();
        new PNGTranscoder().transcode(input, new TranscoderOutput(png));
        System.out.println(png.size() + " bytes, " + Arrays.hashCode(png.toByteArray()));
    }
}

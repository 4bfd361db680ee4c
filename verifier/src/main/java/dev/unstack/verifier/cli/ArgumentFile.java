package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits an {@code @argfile} into words, by the rules on the {@code java} command's manual page: white space separates,
 * {@code #} starts a comment, and either kind of quote holds a word together. Inside quotes a backslash escapes the
 * next character, or joins the next line.
 */
final class ArgumentFile {
    /** Far above the longest class paths, which are a few hundred kilobytes. */
    private static final int MAX_BYTES = 16 << 20;

    private final String text;

    /** In a variable such as JDK_JAVA_OPTIONS only white space and quotes are special. */
    private final boolean isVariable;

    private int position;

    private ArgumentFile(String text, boolean isVariable) {
        this.text = text;
        this.isVariable = isVariable;
    }

    static List<String> read(Path file) {
        return split(textOf(file, "argument file"));
    }

    /** The text of a file of words, without its byte-order mark. */
    static String textOf(Path file, String kind) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(
                        file + ": larger than the limit of " + (MAX_BYTES >> 20) + " MiB for any " + kind);
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text; save it in that encoding", e);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such " + kind, e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    static List<String> split(String text) {
        return new ArgumentFile(text, false).words();
    }

    static List<String> splitVariable(String text) {
        return new ArgumentFile(text, true).words();
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        while (skipToWord()) {
            words.add(word());
        }
        return words;
    }

    private boolean skipToWord() {
        while (hasMore() && (Character.isWhitespace(peek()) || atComment())) {
            if (next() == '#') {
                while (!atLineEnd()) {
                    next();
                }
            }
        }
        return hasMore();
    }

    private String word() {
        StringBuilder word = new StringBuilder();
        while (hasMore() && !Character.isWhitespace(peek()) && !atComment()) {
            char c = next();
            if (c == '"' || c == '\'') {
                appendQuoted(c, word);
            } else {
                word.append(c);
            }
        }
        return word.toString();
    }

    /** A quote that is left open ends with its line. */
    private void appendQuoted(char quote, StringBuilder word) {
        while (!atLineEnd()) {
            char c = next();
            if (c == quote) {
                return;
            } else if (c != '\\' || isVariable) {
                word.append(c);
            } else if (atLineEnd()) {
                while (hasMore() && Character.isWhitespace(peek())) {
                    next();
                }
            } else {
                word.append(unescape(next()));
            }
        }
    }

    private static char unescape(char c) {
        return switch (c) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'f' -> '\f';
            default -> c;
        };
    }

    private boolean atComment() {
        return peek() == '#' && !isVariable;
    }

    private boolean atLineEnd() {
        return !hasMore() || peek() == '\n' || peek() == '\r';
    }

    private boolean hasMore() {
        return position < text.length();
    }

    private char peek() {
        return text.charAt(position);
    }

    private char next() {
        return text.charAt(position++);
    }
}

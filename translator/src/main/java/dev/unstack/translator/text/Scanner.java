package dev.unstack.translator.text;

import dev.unstack.translator.syntax.Syntax;
import java.util.HexFormat;
import java.util.List;

/**
 * Reads IR text a line at a time. What a run of characters means depends on where it stands, so the parser asks for the
 * kind of token that it expects. Spaces, tabs and a comment may come before any token.
 */
final class Scanner {
    private static final int LONGEST_QUOTATION = 30;

    /** A place in the text, counted from zero. */
    record Position(int line, int column) {}

    /** A set of characters that make up a token. */
    interface Alphabet {
        boolean has(char character);
    }

    private final String source;
    private final List<String> lines;
    private int line;
    private String text;
    private int column;

    Scanner(String source, String document) {
        this.source = source;
        lines = (document.startsWith("\uFEFF") ? document.substring(1) : document)
                .lines()
                .toList();
        text = lines.isEmpty() ? "" : lines.get(0);
        skipBlankLines();
    }

    /** Where the next token starts. */
    Position position() {
        while (column < text.length() && (text.charAt(column) == ' ' || text.charAt(column) == '\t')) {
            column++;
        }
        return new Position(line, column);
    }

    void seek(Position position) {
        line = position.line();
        column = position.column();
        text = line < lines.size() ? lines.get(line) : "";
    }

    boolean atEndOfText() {
        return line >= lines.size();
    }

    boolean atEndOfLine() {
        return position().column() == text.length() || text.charAt(column) == '#';
    }

    void endLine() {
        if (!atEndOfLine()) {
            throw expected("the end of the line");
        }
        skipLine();
    }

    void skipLine() {
        seek(new Position(line + 1, 0));
        skipBlankLines();
    }

    private void skipBlankLines() {
        while (!atEndOfText() && atEndOfLine()) {
            seek(new Position(line + 1, 0));
        }
    }

    boolean sees(char punctuation) {
        return !atEndOfLine() && text.charAt(column) == punctuation;
    }

    boolean accept(char punctuation) {
        boolean found = sees(punctuation);
        column += found ? 1 : 0;
        return found;
    }

    void expect(char punctuation) {
        if (!accept(punctuation)) {
            throw expected("'" + punctuation + "'");
        }
    }

    boolean accept(String keyword) {
        Position start = position();
        boolean found = run(Syntax::isNameCharacter).equals(keyword);
        if (!found) {
            seek(start);
        }
        return found;
    }

    void expect(String keyword) {
        if (!accept(keyword)) {
            throw expected("'" + keyword + "'");
        }
    }

    /** The longest run of an alphabet's characters, which may be empty. */
    String run(Alphabet alphabet) {
        int start = position().column();
        while (column < text.length() && alphabet.has(text.charAt(column))) {
            column++;
        }
        return text.substring(start, column);
    }

    /** A token that is either bare and not empty, or quoted. */
    String token(Alphabet alphabet, String expectation) {
        if (sees('"')) {
            return string();
        }
        String token = run(alphabet);
        if (token.isEmpty()) {
            throw expected(expectation);
        }
        return token;
    }

    int integer(String expectation) {
        Position start = position();
        try {
            return Integer.parseInt(run(character -> character == '-' || Syntax.isWordCharacter(character)));
        } catch (NumberFormatException e) {
            throw expectedAt(start, expectation);
        }
    }

    int natural(String expectation) {
        if (sees('-')) {
            throw expected(expectation);
        }
        return integer(expectation);
    }

    String string() {
        expect('"');
        StringBuilder value = new StringBuilder();
        while (column < text.length() && text.charAt(column) != '"') {
            value.append(text.charAt(column) == '\\' ? escape() : text.charAt(column++));
        }
        if (column == text.length()) {
            throw expected("a closing '\"'");
        }
        column++;
        return value.toString();
    }

    private char escape() {
        int simple = column + 1 < text.length() ? "nrt\"\\".indexOf(text.charAt(column + 1)) : -1;
        if (simple >= 0) {
            column += 2;
            return "\n\r\t\"\\".charAt(simple);
        }
        if (text.startsWith("\\u", column)
                && column + 6 <= text.length()
                && text.substring(column + 2, column + 6).chars().allMatch(HexFormat::isHexDigit)) {
            column += 6;
            return (char) HexFormat.fromHexDigits(text, column - 4, column);
        }
        throw expected("one of the escapes \\n, \\r, \\t, \\\", \\\\ and \\uXXXX");
    }

    IrSyntaxException expected(String expectation) {
        return expectedAt(position(), expectation);
    }

    IrSyntaxException expectedAt(Position where, String expectation) {
        seek(where);
        String found = atEndOfText() ? "the end of the text" : "the end of the line";
        if (!atEndOfLine()) {
            String token = run(character -> character > ' ' && character != ',');
            token = token.isEmpty() ? text.substring(column, column + 1) : token;
            found = "'" + token.substring(0, Math.min(token.length(), LONGEST_QUOTATION)) + "'";
        }
        return error(where, "expected " + expectation + " but found " + found.replaceAll("\\p{Cntrl}", "?"));
    }

    IrSyntaxException error(Position where, String problem) {
        return new IrSyntaxException(source, where.line() + 1, where.column() + 1, problem);
    }
}

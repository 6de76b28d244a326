package caddie;

import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.Collectors;

/**
 * {@code text} is {@code posted} with spaces for its {@code imports}, and {@code bare} has them for its comments and
 * literals too.
 */
record Source(String name, String posted, String imports, String text, String bare) {
    /** The answer does not compile. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    /** An error of the compiler's, at a position in the golfer's source. */
    record Failure(int position, String message, boolean isInOwnCode) {}

    static Source read(String name, String encoding) throws IOException {
        String text = new String(Files.readAllBytes(Path.of(name)), encoding);
        char[] bare = text.toCharArray();
        for (int at = 0, end; at < bare.length; at = Math.max(end, at + 1)) {
            end = Math.min(endOfLiteral(text, at), bare.length);
            Arrays.fill(bare, at, end, ' ');
        }
        Source source = new Source(name, text, "", text, new String(bare));
        Pattern header = Pattern.compile("(?<![\\w$])(?:import|package)\\s[\\w\\s.*$]++(?:;|\\z)");
        String imports = "";
        for (Matcher found = header.matcher(source.bare); found.find(); ) {
            if (found.group().startsWith("import")) {
                imports += found.group().replaceAll("\\s+", " ").replace(";", "") + ";";
            }
            source = source.without(found.start(), found.end());
        }
        return new Source(name, text, imports, source.text, source.bare);
    }

    private static int endOfLiteral(String text, int start) {
        String[][] fences = {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
        for (String[] fence : fences) {
            if (text.startsWith(fence[0], start)) {
                int at = start + fence[0].length();
                while (at < text.length() && !text.startsWith(fence[1], at)) {
                    at += text.charAt(at) == '\\' && text.charAt(start) != '/' ? 2 : 1;
                }
                return at + fence[1].length();
            }
        }
        return start;
    }

    /** With spaces from {@code start} to {@code end}, so that all else keeps its line and column. */
    Source without(int start, int end) {
        String blank = text.substring(start, end).replaceAll("[^\\n\\x{10000}-\\x{10ffff}]", " ");
        blank = blank.replaceAll("[^\\n ]", "  ");
        return new Source(name, posted, imports, text.substring(0, start) + blank + text.substring(end),
                bare.substring(0, start) + blank + bare.substring(end));
    }

    /** As javac shows an error. */
    private String show(Failure failure) {
        int at = Math.min(failure.position(), posted.stripTrailing().length());
        int start = posted.lastIndexOf('\n', at - 1) + 1;
        int end = posted.indexOf('\n', at) < 0 ? posted.length() : posted.indexOf('\n', at);
        long line = 1 + posted.chars().limit(at).filter(letter -> letter == '\n').count();
        String[] parts = failure.message().replaceAll("\\n *location: class Answer\\$.*", "").split("\n", 2);
        return name + ":" + line + ": error: " + parts[0] + "\n" + posted.substring(start, end) + "\n"
                + " ".repeat(at - start) + "^\n" + (parts.length > 1 ? parts[1] + "\n" : "");
    }

    Refusal refuse(List<Failure> failures, String advice) {
        return new Refusal(failures.stream().limit(5).map(this::show).collect(Collectors.joining()) + advice);
    }
}

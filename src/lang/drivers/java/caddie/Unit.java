package caddie;

import java.net.URI;
import java.util.*;
import javax.tools.*;

/** A file for the compiler: pieces of the source, and code around them that adds no line. */
final class Unit extends SimpleJavaFileObject {
    private final Source source;
    private final StringBuilder code = new StringBuilder();
    /** From where each piece starts here, to where it starts and ends in the source. */
    private final TreeMap<Integer, int[]> pieces = new TreeMap<>(Map.of(-1, new int[] {0, 0}));
    final List<Source.Failure> failures = new ArrayList<>();

    Unit(Source source) {
        super(URI.create("string:///main.java"), Kind.SOURCE);
        this.source = source;
    }

    Unit add(String own) {
        code.append(own);
        return this;
    }

    Unit copy(int start, int end) {
        pieces.put(code.length(), new int[] {start, end});
        code.append(source.text(), start, end);
        return this;
    }

    Unit copyAll() {
        return copy(0, source.text().length());
    }

    int inSource(long position) {
        Map.Entry<Integer, int[]> piece = pieces.floorEntry((int) position);
        return Math.min(piece.getValue()[0] + (int) position - piece.getKey(), piece.getValue()[1]);
    }

    void fail(Diagnostic<?> error) {
        int at = inSource(error.getPosition());
        boolean isInOwnCode = at == pieces.floorEntry((int) error.getPosition()).getValue()[1];
        failures.add(new Source.Failure(at, error.getMessage(Locale.ROOT), isInOwnCode));
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return code;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        return !simpleName.endsWith("-info");
    }
}

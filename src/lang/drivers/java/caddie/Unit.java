package caddie;

import com.sun.source.util.JavacTask;
import java.net.URI;
import java.util.*;
import javax.tools.*;

/** A file for the compiler: pieces of the source, and code around them that adds no line. */
final class Unit extends SimpleJavaFileObject {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    /** With the last two, an error in one unit does not keep the others from being checked. */
    private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-classpath", "nowhere",
            "-d", Listing.CLASSES, "-XDstringConcat=inline", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");

    private final Source source;
    private final StringBuilder code = new StringBuilder();
    /** From where each piece starts here, to where it starts and ends in the source. */
    private final TreeMap<Integer, int[]> pieces = new TreeMap<>(Map.of(-1, new int[] {0, 0}));
    final List<Source.Failure> failures = new ArrayList<>();

    Unit(Source source) {
        super(URI.create("string:///main.java"), Kind.SOURCE);
        this.source = source;
    }

    /** One run of javac, in this process, which leaves each unit its own failures. */
    static JavacTask javac(List<Unit> units) {
        return (JavacTask) JAVAC.getTask(null, FILES, found -> {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                (found.getSource() instanceof Unit unit ? unit : units.get(0)).fail(found);
            }
        }, OPTIONS, null, units);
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

    Unit copyFrom(int start) {
        return copy(start, source.text().length());
    }

    int inSource(long position) {
        Map.Entry<Integer, int[]> piece = pieces.floorEntry((int) position);
        return Math.min(piece.getValue()[0] + (int) position - piece.getKey(), piece.getValue()[1]);
    }

    private void fail(Diagnostic<?> error) {
        int at = inSource(error.getPosition());
        boolean isInOwnCode = at == pieces.floorEntry((int) error.getPosition()).getValue()[1];
        failures.add(new Source.Failure(at, error.getMessage(Locale.ROOT), isInOwnCode));
    }

    void check() {
        if (!failures.isEmpty()) {
            throw source.refuse(failures, "");
        }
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

package caddie;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.file.Files;
import java.util.*;
import java.util.jar.*;
import javax.tools.*;

/** One run of javac, in this process, over any number of units. */
final class Compilation {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    /** With the last two, an error in one unit does not keep the others from being checked. */
    private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-classpath", "nowhere",
            "-XDstringConcat=inline", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");

    private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
    final JavacTask task;

    Compilation(List<Unit> units) {
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("class:///Out.class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        task = (JavacTask) JAVAC.getTask(null, inMemory, found -> {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                (found.getSource() instanceof Unit unit ? unit : units.get(0)).fail(found);
            }
        }, OPTIONS, null, units);
    }

    CompilationUnitTree parse() throws IOException {
        return task.parse().iterator().next();
    }

    SourcePositions positions() {
        return Trees.instance(task).getSourcePositions();
    }

    void writeJar() throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(Listing.JAR))) {
            for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
                jar.putNextEntry(new JarEntry(compiled.getKey().replace('.', '/') + ".class"));
                compiled.getValue().writeTo(jar);
            }
        }
    }
}

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Builds a golfed Java function, and calls it as caddie asks.
 *
 * <ul>
 *   <li>{@code Driver build SOURCE ENCODING} compiles a lambda or methods into {@code main.jar}, and lists what there
 *       is to call in {@code entries}.
 *   <li>{@code Driver serve} answers requests.
 * </ul>
 */
public final class Driver {
    private static final Path JAR = Path.of("main.jar");
    private static final Path ENTRIES = Path.of("entries");
    /** The class that is put around an answer, and its method that returns a lambda. */
    private static final String WRAPPER = "Answer$";
    private static final String MAKER = "make$";

    private Driver() {}

    public static void main(String[] words) throws IOException {
        if (words[0].equals("serve")) {
            new Server().run();
            return;
        }
        try {
            build(Source.read(words[1], words[2]));
        } catch (Refusal refusal) {
            System.err.write(refusal.getMessage().getBytes(StandardCharsets.UTF_8));
            System.exit(1);
        }
    }

    /** The answer does not compile. */
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    // ---- The source ----

    /** {@code bare} is {@code text} with spaces for its comments and literals. */
    private record Source(String name, String text, String bare) {
        static Source read(String name, String encoding) throws IOException {
            String text = new String(Files.readAllBytes(Path.of(name)), encoding);
            char[] bare = text.toCharArray();
            for (int at = 0, end; at < bare.length; at = Math.max(end, at + 1)) {
                end = Math.min(endOfLiteral(text, at), bare.length);
                Arrays.fill(bare, at, end, ' ');
            }
            return new Source(name, text, new String(bare));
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
            return new Source(name, text.substring(0, start) + blank + text.substring(end),
                    bare.substring(0, start) + blank + bare.substring(end));
        }

        /** As javac shows an error. */
        String show(Failure failure) {
            int at = Math.min(failure.position(), text.stripTrailing().length());
            int start = text.lastIndexOf('\n', at - 1) + 1;
            int end = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            long line = 1 + text.chars().limit(at).filter(letter -> letter == '\n').count();
            String[] parts = failure.message().replaceAll("\\n *location: class Answer\\$.*", "").split("\n", 2);
            return name + ":" + line + ": error: " + parts[0] + "\n" + text.substring(start, end) + "\n"
                    + " ".repeat(at - start) + "^\n" + (parts.length > 1 ? parts[1] + "\n" : "");
        }

        Refusal refuse(List<Failure> failures, String advice) {
            return new Refusal(failures.stream().limit(5).map(this::show).collect(Collectors.joining()) + advice);
        }
    }

    /** An error of the compiler's, at a position in the golfer's source. */
    private record Failure(int position, String message, boolean isInOwnCode) {}

    /** A file for the compiler: pieces of the source, and code around them that adds no line. */
    private static final class Unit extends SimpleJavaFileObject {
        private final Source source;
        private final StringBuilder code = new StringBuilder();
        /** From where each piece starts here, to where it starts and ends in the source. */
        private final TreeMap<Integer, int[]> pieces = new TreeMap<>(Map.of(-1, new int[] {0, 0}));
        private final List<Failure> failures = new ArrayList<>();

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
            failures.add(new Failure(at, error.getMessage(Locale.ROOT), isInOwnCode));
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

    // ---- The compiler ----

    /** One run of javac, in this process, over any number of units. */
    private static final class Compilation {
        private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
        private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
        /** With the last two, an error in one unit does not keep the others from being checked. */
        private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-classpath", "nowhere",
                "-XDstringConcat=inline", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");

        private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
        private final JavacTask task;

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
            try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(JAR))) {
                for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
                    jar.putNextEntry(new JarEntry(compiled.getKey().replace('.', '/') + ".class"));
                    compiled.getValue().writeTo(jar);
                }
            }
        }
    }

    // ---- Functions ----

    /** A line of {@link #ENTRIES}: a method with {@code count} parameters, a field, or the maker of a lambda. */
    private record Listing(String owner, String member, int count, String note) {
        static final int FIELD = -1;

        static Listing parse(String line) {
            String[] parts = line.split("\t", -1);
            return new Listing(parts[0], parts[1], Integer.parseInt(parts[2]), parts[3]);
        }

        String line() {
            return String.join("\t", owner, member, Integer.toString(count), note);
        }
    }

    private static void build(Source posted) throws IOException {
        Source source = posted;
        StringBuilder imports = new StringBuilder();
        Pattern header = Pattern.compile("(?<![\\w$])(?:import|package)\\s[\\w\\s.*$]++(?:;|\\z)");
        for (Matcher found = header.matcher(posted.bare()); found.find(); ) {
            if (found.group().startsWith("import")) {
                imports.append(found.group().replaceAll("\\s+", " ").replace(";", "")).append(';');
            }
            source = source.without(found.start(), found.end());
        }
        Optional<Lambda> lambda = Lambda.find(posted, source, imports.toString());
        List<Listing> listings = lambda.isPresent()
                ? new Inference(lambda.get(), Kinds.read()).build()
                : buildMembers(posted, source, imports.toString());
        Files.write(ENTRIES, listings.stream().map(Listing::line).toList());
    }

    /** Methods and fields, which may have a class of their own around them. */
    private static List<Listing> buildMembers(Source posted, Source source, String imports) throws IOException {
        Unit unit = new Unit(source).add(imports + "class " + WRAPPER + "{").copyAll().add("\n;}");
        Compilation compilation = new Compilation(List.of(unit));
        CompilationUnitTree tree = compilation.parse();
        if (!unit.failures.isEmpty()) {
            throw posted.refuse(unit.failures, "");
        }
        List<Listing> listings = entriesOf((ClassTree) tree.getTypeDecls().get(0), WRAPPER);
        compilation.task.generate();
        if (!unit.failures.isEmpty()) {
            throw posted.refuse(unit.failures, "");
        }
        compilation.writeJar();
        return listings;
    }

    /** The members that are no helpers. A helper is reached from a member that it does not reach in turn. */
    private static List<Listing> entriesOf(ClassTree type, String owner) {
        Map<Listing, Set<String>> mentions = new LinkedHashMap<>();
        Map<Listing, String> keys = new HashMap<>();
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method && method.getReturnType() != null && method.getBody() != null) {
                Listing listing = new Listing(owner, method.getName().toString(), method.getParameters().size(), "");
                boolean takesAnyNumber = method.getParameters().toString().contains("...");
                keys.put(listing, listing.member() + (takesAnyNumber ? "" : "/" + listing.count()));
                mentions.computeIfAbsent(listing, unused -> new HashSet<>()).addAll(namesIn(method.getBody()));
            } else if (member instanceof VariableTree field && isFunction(field.getInitializer())) {
                Listing listing = new Listing(owner, field.getName().toString(), Listing.FIELD, "");
                keys.put(listing, listing.member());
                mentions.put(listing, namesIn(field.getInitializer()));
            }
        }
        Map<Listing, Set<Listing>> reach = new HashMap<>();
        for (Listing start : mentions.keySet()) {
            Set<Listing> reached = new HashSet<>();
            for (ArrayDeque<Listing> next = new ArrayDeque<>(List.of(start)); !next.isEmpty(); ) {
                Set<String> named = mentions.get(next.pop());
                keys.keySet().stream().filter(to -> named.contains(keys.get(to)) && reached.add(to)).forEach(next::add);
            }
            reach.put(start, reached);
        }
        List<Listing> entries = new ArrayList<>(mentions.keySet());
        entries.removeIf(to ->
                reach.keySet().stream().anyMatch(by -> reach.get(by).contains(to) && !reach.get(to).contains(by)));
        for (Tree member : type.getMembers()) {
            if (mentions.isEmpty() && member instanceof ClassTree inner) {
                entries.addAll(entriesOf(inner, owner + "$" + inner.getSimpleName()));
            }
        }
        return entries;
    }

    private static boolean isFunction(Tree tree) {
        return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
    }

    /** Every name, and for a call also its name with the number of its arguments, as in {@code g/2}. */
    private static Set<String> namesIn(Tree body) {
        Set<String> names = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree instanceof MethodInvocationTree call) {
                    Tree called = call.getMethodSelect();
                    Object name = called instanceof MemberSelectTree member ? member.getIdentifier() : called;
                    names.add(name + "/" + call.getArguments().size());
                } else if (tree instanceof MemberReferenceTree reference) {
                    IntStream.range(0, 9).forEach(count -> names.add(reference.getName() + "/" + count));
                } else if (tree instanceof IdentifierTree identifier) {
                    names.add(identifier.getName().toString());
                }
                return super.scan(tree, unused);
            }
        }.scan(body, null);
        return names;
    }

    // ---- Lambdas ----

    /** Whether a lambda gives a value. Only its types can tell that of a lone call. */
    private enum Gives { VALUE, NOTHING, EITHER }

    /** {@code type} is null where the golfer left it out. */
    private record Parameter(String name, String type) {}

    /**
     * A lambda or a method reference among helpers, from {@code start} to {@code end}. It has one group of parameters
     * for each arrow, and null in place of those of a reference.
     */
    private record Lambda(Source posted, Source source, String imports, int start, int end, int body, int bodyEnd,
            List<List<Parameter>> groups, Gives gives) {
        private static final Pattern NAME = Pattern.compile("(?:\\A|[;}])\\s*+([\\w$]++\\s*+=)\\s*+\\z");

        static Optional<Lambda> find(Source posted, Source source, String imports) throws IOException {
            String bare = source.bare();
            int member = 0;
            for (int at = 0, depth = 0; at < bare.length(); at++) {
                char letter = bare.charAt(at);
                depth += "({[".indexOf(letter) >= 0 ? 1 : ")}]".indexOf(letter) >= 0 ? -1 : 0;
                if (depth == 0 && (letter == ';' || letter == '}')) {
                    member = at + 1;
                } else if (depth == 0 && (bare.startsWith("->", at) && bare.charAt(Math.max(at - 1, 0)) != '-'
                        || bare.startsWith("::", at))) {
                    int equals = bare.indexOf('=', member);
                    if (equals < 0 || equals > at) {
                        return Optional.of(parse(posted, source, imports, member));
                    }
                    // `f=n->n` names its lambda, which `Function f=n->n` also gives a type.
                    Matcher name = NAME.matcher(bare).region(member, equals + 1);
                    if (name.matches()) {
                        return Optional.of(parse(posted, source.without(member, equals + 1), imports, equals + 1));
                    }
                }
            }
            return Optional.empty();
        }

        /** javac finds where the lambda ends, even if a helper follows with no semicolon between them. */
        private static Lambda parse(Source posted, Source source, String imports, int start) throws IOException {
            Unit unit = new Unit(source).add("class A{Object o=").copy(start, source.text().length()).add("\n;}");
            Compilation compilation = new Compilation(List.of(unit));
            CompilationUnitTree file = compilation.parse();
            Tree tree = ((VariableTree) ((ClassTree) file.getTypeDecls().get(0)).getMembers().get(0)).getInitializer();
            SourcePositions positions = compilation.positions();
            int end = unit.inSource(positions.getEndPosition(file, tree));
            if (!isFunction(tree) || unit.failures.stream().anyMatch(failure -> failure.position() < end)) {
                throw posted.refuse(unit.failures, unit.failures.isEmpty() ? "this is no lambda and no method\n" : "");
            }
            List<List<Parameter>> groups = new ArrayList<>();
            while (tree instanceof LambdaExpressionTree arrow) {
                groups.add(arrow.getParameters().stream().map(parameter -> new Parameter(parameter.getName().toString(),
                        parameter.getType() == null ? null : parameter.getType().toString())).toList());
                tree = arrow.getBody();
                while (tree instanceof ParenthesizedTree outer && isFunction(outer.getExpression())) {
                    tree = outer.getExpression();
                }
            }
            Gives gives = tree instanceof MethodInvocationTree || tree instanceof MemberReferenceTree ? Gives.EITHER
                    : tree instanceof BlockTree && !returnsValue(tree) ? Gives.NOTHING : Gives.VALUE;
            if (tree instanceof MemberReferenceTree) {
                groups.add(null);
            }
            int body = unit.inSource(positions.getStartPosition(file, tree));
            int bodyEnd = unit.inSource(positions.getEndPosition(file, tree));
            return new Lambda(posted, source, imports, start, end, body, bodyEnd, groups, gives);
        }

        private static boolean returnsValue(Tree block) {
            boolean[] found = {false};
            new TreeScanner<Void, Void>() {
                @Override
                public Void scan(Tree tree, Void unused) {
                    found[0] |= tree instanceof ReturnTree statement && statement.getExpression() != null;
                    return tree instanceof LambdaExpressionTree || tree instanceof ClassTree
                            ? null : super.scan(tree, unused);
                }
            }.scan(block, null);
            return found[0];
        }

        private Unit open(String name) {
            return new Unit(source).add(imports + "class " + name + "{").copy(0, start);
        }

        private Unit close(Unit unit) {
            return unit.copy(end, source.text().length()).add("\n}");
        }

        /** The lambda under an interface for each group, the last of which gives {@code result}. */
        Unit typed(String name, List<Integer> sizes, List<String> types, String result) {
            Unit unit = open(name);
            for (int group = 0, at = 0; group < sizes.size(); group++) {
                List<String> parameters = new ArrayList<>();
                for (int left = sizes.get(group); left > 0; left--, at++) {
                    parameters.add(types.get(at) + " p" + at);
                }
                String next = group + 1 < sizes.size() ? "Stage$" + (group + 1) : result;
                unit.add("interface Stage$" + group + "{" + next + " call(" + String.join(",", parameters));
                unit.add(")throws Throwable;}");
            }
            return close(unit.add("Stage$0 " + MAKER + "(){return ").copy(start, end).add(";}"));
        }

        /** Its body in a method, in which a parameter may have an unknown type. javac lets anything be done to that. */
        Unit loosely(String name, List<String> types) {
            List<String> parameters = new ArrayList<>();
            groups.stream().flatMap(List::stream)
                    .forEachOrdered(it -> parameters.add(types.get(parameters.size()) + " " + it.name()));
            Unit unit = open(name).add(gives == Gives.VALUE ? "Object " : "void ");
            unit.add(MAKER + "(" + String.join(",", parameters) + ")throws Throwable{");
            boolean isBlock = source.bare().charAt(body) == '{';
            unit.add(gives == Gives.VALUE && !isBlock ? "return " : "").copy(body, bodyEnd);
            return close(unit.add(isBlock ? "}" : ";}"));
        }
    }

    /** What kinds.json says, and the Java types that can hold each kind. */
    private record Kinds(List<List<String>> arguments, String result) {
        /** The likeliest first. A box comes late: {@code ==} compares its address. */
        private static final Map<String, String> PLAIN = Map.of(
                "int", "int long double Integer java.math.BigInteger Long float Double java.math.BigDecimal",
                "long", "long java.math.BigInteger Long double int Integer",
                "big", "java.math.BigInteger double long java.math.BigDecimal int",
                "float", "double float Double java.math.BigDecimal Float",
                "bool", "boolean int Boolean",
                "char", "char String int Character",
                "text", "String char[] StringBuffer StringBuilder byte[]",
                "any", "Object Object[] java.util.List String");
        private static final Map<String, String> BOXES = Map.of("int", "Integer", "long", "Long", "double", "Double",
                "float", "Float", "boolean", "Boolean", "char", "Character");
        private static final Map<String, String> STREAMS = Map.of(
                "int", "IntStream", "long", "LongStream", "double", "DoubleStream");
        private static final int MOST = 28;

        static Kinds read() throws IOException {
            Map<?, ?> file = (Map<?, ?>) new Json(Files.readString(Path.of("kinds.json"))).value();
            List<List<String>> arguments = new ArrayList<>();
            for (Object kinds : (List<?>) file.get("arguments")) {
                arguments.add(((List<?>) kinds).stream().map(String::valueOf).toList());
            }
            return new Kinds(arguments, String.valueOf(file.get("result")));
        }

        /** Each type with its cost: the lower, the likelier. */
        static Map<String, Integer> typesOf(String kind) {
            Map<String, Integer> costs = new LinkedHashMap<>();
            if (!kind.startsWith("[")) {
                for (String type : PLAIN.getOrDefault(kind, "Object").split(" ")) {
                    costs.put(type, costs.size());
                }
                return costs;
            }
            typesOf(kind.substring(1, kind.length() - 1)).forEach((item, cost) -> {
                costs.merge(item + "[]", cost, Math::min);
                String of = "<" + BOXES.getOrDefault(item, item) + ">";
                int extra = cost + (item.endsWith("[]") ? 2 : 1);
                for (String holder : List.of("List", "Stack", "stream.Stream", "ArrayList", "LinkedList", "Set")) {
                    costs.merge("java.util." + holder + of, extra, Math::min);
                    extra += holder.equals("List") ? 2 : 1;
                }
                if (STREAMS.containsKey(item)) {
                    costs.merge("java.util.stream." + STREAMS.get(item), cost + 2, Math::min);
                }
            });
            return cheapest(costs, MOST);
        }

        static Map<String, Integer> typesOfAny(List<String> kinds) {
            Map<String, Integer> costs = new LinkedHashMap<>();
            for (int at = 0; at < kinds.size(); at++) {
                int extra = at == 0 ? 0 : 3 + at;
                typesOf(kinds.get(at)).forEach((type, cost) -> costs.merge(type, cost + extra, Math::min));
            }
            return cheapest(costs, 2 * MOST);
        }

        /** For each way in which caddie may fill {@code count} parameters, the types of each. */
        List<List<Map<String, Integer>>> ways(int count) {
            List<List<Map<String, Integer>>> ways = new ArrayList<>();
            if (count == arguments.size()) {
                addOrders(arguments.stream().map(Kinds::typesOfAny).toList(), List.of(), ways);
            } else if (arguments.isEmpty()) {
                ways.add(Collections.nCopies(count, Map.of("Void", 0, "int", 1, "String", 2)));
            } else if (count == 1) {
                List<String> lists = arguments.stream().flatMap(List::stream).map(kind -> "[" + kind + "]").toList();
                ways.add(List.of(typesOfAny(Stream.concat(lists.stream().distinct(), Stream.of("[any]")).toList())));
            } else if (arguments.size() == 1) {
                List<String> items = arguments.get(0).stream().filter(kind -> kind.startsWith("["))
                        .map(kind -> kind.substring(1, kind.length() - 1)).toList();
                ways.add(Collections.nCopies(count, typesOfAny(items)));
            }
            return ways;
        }

        private static <T> void addOrders(List<T> left, List<T> chosen, List<List<T>> orders) {
            if (left.isEmpty()) {
                orders.add(chosen);
            }
            for (T next : new LinkedHashSet<>(left)) {
                List<T> rest = new ArrayList<>(left);
                rest.remove(next);
                if (orders.size() < 120) {
                    addOrders(rest, with(chosen, next), orders);
                }
            }
        }
    }

    private static <T> List<T> with(List<T> items, T last) {
        List<T> longer = new ArrayList<>(items);
        longer.add(last);
        return longer;
    }

    private static <T> Map<T, Integer> cheapest(Map<T, Integer> costs, int most) {
        Map<T, Integer> kept = new LinkedHashMap<>();
        costs.entrySet().stream().sorted(Map.Entry.comparingByValue()).limit(most)
                .forEach(entry -> kept.put(entry.getKey(), entry.getValue()));
        return kept;
    }

    /**
     * Finds a lambda's types in three compilations: each parameter alone under each type, then the likeliest rows of
     * the types that are left, and then the code of those that compile.
     */
    private static final class Inference {
        private static final int MOST_TRIED = 64;
        private static final int MOST_KEPT = 16;

        private final Lambda lambda;
        private final Kinds kinds;
        private final List<Parameter> parameters = new ArrayList<>();
        private final List<Integer> sizes = new ArrayList<>();
        private final boolean isReference;

        private record Candidate(List<String> types, String result) {}

        Inference(Lambda lambda, Kinds kinds) {
            this.lambda = lambda;
            this.kinds = kinds;
            isReference = lambda.groups().stream().anyMatch(group -> group == null);
            for (List<Parameter> group : lambda.groups()) {
                int unnamed = Math.max(0, kinds.arguments().size() - parameters.size());
                List<Parameter> found = group == null ? Collections.nCopies(unnamed, new Parameter("", null)) : group;
                parameters.addAll(found);
                sizes.add(found.size());
            }
        }

        List<Listing> build() throws IOException {
            List<Candidate> candidates = new ArrayList<>();
            for (List<String> types : likeliestRows()) {
                if (lambda.gives() != Gives.NOTHING) {
                    candidates.add(new Candidate(types, "Object"));
                }
                if (lambda.gives() != Gives.VALUE) {
                    candidates.add(new Candidate(types, "void"));
                }
            }
            if (candidates.isEmpty()) {
                throw new Refusal("the lambda takes " + parameters.size() + " arguments, but the cases have "
                        + kinds.arguments().size() + "\n");
            }
            List<Unit> units = units(candidates);
            new Compilation(units).task.analyze();
            Map<List<String>, Candidate> fitting = new LinkedHashMap<>();
            int nearest = 0;
            for (int at = 0; at < units.size(); at++) {
                if (units.get(at).failures.isEmpty() && fitting.size() < MOST_KEPT) {
                    fitting.putIfAbsent(unboxed(candidates.get(at).types()), candidates.get(at));
                }
                nearest = units.get(at).failures.size() < units.get(nearest).failures.size() ? at : nearest;
            }
            if (fitting.isEmpty()) {
                throw lambda.posted().refuse(units.get(nearest).failures,
                        "no types fit the lambda; the nearest were " + note(candidates.get(nearest)) + "\n");
            }
            return generate(List.copyOf(fitting.values()));
        }

        /** Where a primitive compiles, its box adds nothing, except that a list removes an Integer by its value. */
        private List<String> unboxed(List<String> types) {
            if (lambda.source().bare().contains(".remove(")) {
                return types;
            }
            return types.stream().map(type -> Kinds.BOXES.getOrDefault(type.replace("[]", ""), type.replace("[]", ""))
                    .replaceAll("\\b(Stack|ArrayList|LinkedList)<", "List<") + type.replaceAll("[^\\[]", "")).toList();
        }

        private List<Unit> units(List<Candidate> candidates) {
            return IntStream.range(0, candidates.size()).mapToObj(at ->
                    lambda.typed(WRAPPER + at, sizes, candidates.get(at).types(), candidates.get(at).result()))
                    .toList();
        }

        private List<Listing> generate(List<Candidate> candidates) throws IOException {
            List<Unit> units = units(candidates);
            Compilation compilation = new Compilation(units);
            compilation.task.generate();
            for (Unit unit : units) {
                if (!unit.failures.isEmpty()) {
                    throw lambda.posted().refuse(unit.failures, "");
                }
            }
            compilation.writeJar();
            return IntStream.range(0, units.size())
                    .mapToObj(at -> new Listing(WRAPPER + at, MAKER, 0, note(candidates.get(at)))).toList();
        }

        private String note(Candidate candidate) {
            boolean isTyped = parameters.stream().allMatch(parameter -> parameter.type() != null);
            return isTyped ? "" : "(" + String.join(", ", candidate.types()).replaceAll("[a-z]+\\.", "") + ")";
        }

        private Set<List<String>> likeliestRows() throws IOException {
            if (parameters.stream().allMatch(parameter -> parameter.type() != null)) {
                return Set.of(parameters.stream().map(Parameter::type).toList());
            }
            List<List<Map<String, Integer>>> ways = kinds.ways(parameters.size());
            List<Set<String>> allowed = new ArrayList<>();
            for (int at = 0; at < parameters.size(); at++) {
                Set<String> types = new LinkedHashSet<>();
                for (List<Map<String, Integer>> way : ways) {
                    types.addAll(way.get(at).keySet());
                }
                allowed.add(parameters.get(at).type() == null ? types : Set.of(parameters.get(at).type()));
            }
            if (parameters.size() > 1 && !isReference && !ways.isEmpty()) {
                ruleOut(allowed);
            }
            Map<List<String>, Integer> rows = new LinkedHashMap<>();
            for (List<Map<String, Integer>> way : ways) {
                rowsOf(way, allowed).forEach((row, cost) -> rows.merge(row, cost, Math::min));
            }
            return cheapest(rows, isReference ? 4 * MOST_TRIED : MOST_TRIED).keySet();
        }

        private Map<List<String>, Integer> rowsOf(List<Map<String, Integer>> way, List<Set<String>> allowed) {
            Map<List<String>, Integer> rows = Map.of(List.of(), 0);
            for (int at = 0; at < parameters.size(); at++) {
                Map<List<String>, Integer> longer = new LinkedHashMap<>();
                for (String type : allowed.get(at)) {
                    Integer cost = parameters.get(at).type() == null ? way.get(at).get(type) : Integer.valueOf(0);
                    if (cost != null) {
                        // Golfers give like arguments one type, so a repeat is nearly free.
                        rows.forEach((row, sum) ->
                                longer.put(with(row, type), sum + (row.contains(type) ? 0 : cost + 1)));
                    }
                }
                rows = cheapest(longer, 4 * MOST_TRIED);
            }
            return rows;
        }

        /** Drops the types under which a parameter is misused whatever the others are. */
        private void ruleOut(List<Set<String>> allowed) throws IOException {
            List<Map<String, Unit>> trials = new ArrayList<>();
            List<Unit> units = new ArrayList<>();
            for (int at = 0; at < allowed.size(); at++) {
                trials.add(new LinkedHashMap<>());
                for (String type : allowed.get(at)) {
                    List<String> types = new ArrayList<>(Collections.nCopies(allowed.size(), "Unknown$"));
                    types.set(at, type);
                    units.add(lambda.loosely(WRAPPER + units.size(), types));
                    trials.get(at).put(type, units.get(units.size() - 1));
                }
            }
            new Compilation(units).task.analyze();
            for (int at = 0; at < allowed.size(); at++) {
                Map<String, Long> errors = new LinkedHashMap<>();
                trials.get(at).forEach((type, unit) ->
                        errors.put(type, unit.failures.stream().filter(failure -> !failure.isInOwnCode()).count()));
                long fewest = Collections.min(errors.values());
                errors.values().removeIf(count -> count > fewest);
                allowed.set(at, errors.keySet());
            }
        }
    }

    // ---- JSON ----

    /** Reads what caddie writes, which is always valid, into lists, maps, texts, booleans, BigIntegers and Doubles. */
    private static final class Json {
        private final String text;
        private int at;

        Json(String text) {
            this.text = text;
        }

        private char next() {
            while (" \n,:".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            return text.charAt(at);
        }

        Object value() {
            char first = next();
            int start = at++;
            if (first == '"') {
                return string();
            }
            if (first == '[' || first == '{') {
                List<Object> items = new ArrayList<>();
                while (next() != ']' && next() != '}') {
                    items.add(value());
                }
                at++;
                Map<Object, Object> fields = new LinkedHashMap<>();
                for (int key = 0; first == '{' && key < items.size(); key += 2) {
                    fields.put(items.get(key), items.get(key + 1));
                }
                return first == '[' ? items : fields;
            }
            while (" \n,]}".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            if (Character.isLetter(first)) {
                return first == 'n' ? null : first == 't';
            }
            return word.chars().anyMatch(letter -> ".eE".indexOf(letter) >= 0) ? Double.valueOf(word)
                    : new BigInteger(word);
        }

        private String string() {
            StringBuilder string = new StringBuilder();
            for (char letter = text.charAt(at++); letter != '"'; letter = text.charAt(at++)) {
                string.append(letter == '\\' ? escaped(text.charAt(at++)) : letter);
            }
            return string.toString();
        }

        private char escaped(char letter) {
            if (letter == 'u') {
                at += 4;
                return (char) Integer.parseInt(text, at - 4, at, 16);
            }
            return "bfnrt".indexOf(letter) < 0 ? letter : "\b\f\n\r\t".charAt("bfnrt".indexOf(letter));
        }
    }

    /** Writes a result. */
    private static final class Writer {
        private static final int MOST_ITEMS = 1_000_000;
        private static final int MOST_LEVELS = 100;

        private final StringBuilder json = new StringBuilder();
        private int level;

        static String of(Object value) {
            Writer writer = new Writer();
            writer.write(value);
            return writer.json.toString();
        }

        private void write(Object value) {
            if (value instanceof CharSequence || value instanceof Character) {
                writeText(value.toString());
            } else if (value instanceof char[] letters) {
                writeText(new String(letters));
            } else if ((value instanceof Double || value instanceof Float)
                    && !Double.isFinite(((Number) value).doubleValue())) {
                write(Map.of("$", value.toString()));
            } else if (value == null || value instanceof Boolean || value instanceof Number) {
                json.append(value);
            } else if (value instanceof Optional<?> optional) {
                write(optional.orElse(null));
            } else if (value instanceof OptionalInt optional) {
                write(optional.isPresent() ? optional.getAsInt() : null);
            } else if (value instanceof OptionalLong optional) {
                write(optional.isPresent() ? optional.getAsLong() : null);
            } else if (value instanceof OptionalDouble optional) {
                write(optional.isPresent() ? optional.getAsDouble() : null);
            } else if (value instanceof Map<?, ?> map) {
                writeMap(map);
            } else if (itemsOf(value) instanceof Iterator<?> items) {
                writeList(items);
            } else {
                write(Map.of("$", value.getClass().isSynthetic() ? "a function" : value.toString()));
            }
        }

        /** An iterator if the value is any kind of sequence, and else the value itself. */
        private static Object itemsOf(Object value) {
            if (value.getClass().isArray()) {
                return IntStream.range(0, Array.getLength(value)).mapToObj(at -> Array.get(value, at)).iterator();
            } else if (value instanceof Map.Entry<?, ?> pair) {
                return Arrays.asList(pair.getKey(), pair.getValue()).iterator();
            } else if (value instanceof BitSet bits) {
                return bits.stream().iterator();
            } else if (value instanceof BaseStream<?, ?> stream) {
                return stream.iterator();
            }
            return value instanceof Iterable<?> items ? items.iterator() : value;
        }

        private void open(char bracket) {
            if (++level > MOST_LEVELS) {
                throw new IllegalStateException("the result is nested more than 100 deep");
            }
            json.append(bracket);
        }

        private void writeList(Iterator<?> items) {
            open('[');
            for (int count = 0; items.hasNext(); count++) {
                if (count == MOST_ITEMS) {
                    throw new IllegalStateException("the result has more than a million items");
                }
                json.append(count > 0 ? "," : "");
                write(items.next());
            }
            json.append(']');
            level--;
        }

        private void writeMap(Map<?, ?> map) {
            open('{');
            String comma = "";
            for (Map.Entry<?, ?> field : map.entrySet()) {
                json.append(comma);
                writeText(String.valueOf(field.getKey()));
                json.append(':');
                write(field.getValue());
                comma = ",";
            }
            json.append('}');
            level--;
        }

        private void writeText(String text) {
            json.append('"');
            text.codePoints().forEach(code -> {
                if (code < ' ' || code == '"' || code == '\\') {
                    json.append("\\u00").append(Character.forDigit(code / 16, 16));
                    json.append(Character.forDigit(code % 16, 16));
                } else {
                    json.appendCodePoint(Character.getType(code) == Character.SURROGATE ? 0xfffd : code);
                }
            });
            json.append('"');
        }
    }

    // ---- Arguments ----

    /** An argument cannot be had in a parameter's type without loss. */
    private static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String message) {
            super(message, null, false, false);
        }
    }

    /** A type with its type arguments, as far as they are known. */
    private record Shape(Class<?> raw, List<Shape> arguments) {
        private static final Shape OBJECT = new Shape(Object.class, List.of());
        /** For an interface, the first that implements it. */
        private static final List<Supplier<Collection<Object>>> COLLECTIONS = List.of(ArrayList::new, Stack::new,
                LinkedList::new, LinkedHashSet::new, TreeSet::new, ArrayDeque::new);

        static Shape of(Type type, Map<Type, Shape> known) {
            if (type instanceof ParameterizedType generic) {
                return new Shape((Class<?>) generic.getRawType(),
                        Arrays.stream(generic.getActualTypeArguments()).map(inner -> of(inner, known)).toList());
            } else if (type instanceof GenericArrayType array) {
                Shape item = of(array.getGenericComponentType(), known);
                return new Shape(item.raw().arrayType(), List.of(item));
            } else if (type instanceof WildcardType wildcard) {
                return of(wildcard.getUpperBounds()[0], known);
            } else if (type instanceof TypeVariable<?> variable) {
                Map<Type, Shape> inBound = new HashMap<>(known);
                inBound.put(variable, OBJECT);
                return known.containsKey(variable) ? known.get(variable) : of(variable.getBounds()[0], inBound);
            }
            Class<?> raw = (Class<?>) type;
            return new Shape(raw, raw.isArray() ? List.of(of(raw.getComponentType(), known)) : List.of());
        }

        /** What the type variables of this type and of its interfaces stand for. */
        Map<Type, Shape> variables() {
            Map<Type, Shape> known = new HashMap<>();
            for (int at = 0; at < arguments.size() && !raw.isArray(); at++) {
                known.put(raw.getTypeParameters()[at], arguments.get(at));
            }
            for (Type parent : raw.getGenericInterfaces()) {
                known.putAll(of(parent, known).variables());
            }
            return known;
        }

        private Shape item() {
            return arguments.isEmpty() ? OBJECT : arguments.get(arguments.size() - 1);
        }

        private Unfit unfit() {
            return new Unfit("an argument is no " + raw.getSimpleName());
        }

        Object hold(Object value) {
            if (value instanceof List<?> items) {
                return holdList(items);
            } else if (value instanceof String text) {
                return holdText(text);
            } else if (value instanceof Number number) {
                return holdNumber(number);
            } else if (value instanceof Boolean truth) {
                return raw == boolean.class || raw.isInstance(truth) ? truth
                        : holdNumber(truth ? BigInteger.ONE : BigInteger.ZERO);
            } else if (value instanceof Map<?, ?> fields && raw.isAssignableFrom(LinkedHashMap.class)) {
                Map<Object, Object> map = new LinkedHashMap<>();
                Shape keys = arguments.isEmpty() ? OBJECT : arguments.get(0);
                fields.forEach((key, field) -> map.put(keys.hold(key), item().hold(field)));
                return map;
            } else if (value == null && !raw.isPrimitive()) {
                return null;
            }
            throw unfit();
        }

        private Object holdNumber(Number number) {
            BigDecimal exact = new BigDecimal(number.toString());
            try {
                return switch (raw.getSimpleName()) {
                    case "int", "Integer" -> exact.intValueExact();
                    case "long", "Long" -> exact.longValueExact();
                    case "short", "Short" -> exact.shortValueExact();
                    case "byte", "Byte" -> exact.byteValueExact();
                    case "BigInteger" -> exact.toBigIntegerExact();
                    case "BigDecimal" -> exact;
                    case "double", "Double" -> kept(number, number.doubleValue());
                    case "float", "Float" -> kept(number, number.floatValue());
                    case "Object", "Number", "Comparable" -> plainest(number);
                    default -> throw unfit();
                };
            } catch (ArithmeticException lossy) {
                throw unfit();
            }
        }

        /** A float may be rounded, as its decimal text was already. An integer may not. */
        private Number kept(Number given, Number held) {
            boolean isSame = Double.isFinite(held.doubleValue())
                    && (given instanceof Double || new BigDecimal(held.doubleValue()).toBigInteger().equals(given));
            if (!isSame) {
                throw unfit();
            }
            return held;
        }

        private static Object plainest(Number number) {
            if (number instanceof BigInteger integer && integer.bitLength() < Long.SIZE) {
                return integer.bitLength() < Integer.SIZE ? (Object) integer.intValue() : (Object) integer.longValue();
            }
            return number;
        }

        private Object holdText(String text) {
            if (raw.isInstance(text)) {
                return text;
            }
            return switch (raw.getSimpleName()) {
                case "StringBuffer" -> new StringBuffer(text);
                case "StringBuilder" -> new StringBuilder(text);
                case "char[]" -> text.toCharArray();
                case "byte[]" -> text.getBytes(StandardCharsets.UTF_8);
                case "char", "Character" -> onlyLetter(text);
                case "int", "Integer" -> (int) onlyLetter(text);
                default -> throw unfit();
            };
        }

        private char onlyLetter(String text) {
            if (text.length() != 1) {
                throw unfit();
            }
            return text.charAt(0);
        }

        private Object holdList(List<?> values) {
            if (raw == IntStream.class) {
                return Arrays.stream((int[]) of(int[].class, Map.of()).hold(values));
            } else if (raw == LongStream.class) {
                return Arrays.stream((long[]) of(long[].class, Map.of()).hold(values));
            } else if (raw == DoubleStream.class) {
                return Arrays.stream((double[]) of(double[].class, Map.of()).hold(values));
            }
            List<Object> items = new ArrayList<>(values.size());
            values.forEach(value -> items.add(item().hold(value)));
            if (raw.isArray()) {
                Object array = Array.newInstance(raw.getComponentType(), items.size());
                for (int at = 0; at < items.size(); at++) {
                    Array.set(array, at, items.get(at));
                }
                return array;
            } else if (raw == Stream.class || raw == Iterator.class) {
                return raw == Stream.class ? items.stream() : items.iterator();
            }
            Collection<Object> collection = COLLECTIONS.stream().map(Supplier::get).filter(raw::isInstance).findFirst()
                    .orElseThrow(this::unfit);
            collection.addAll(items);
            // A set that drops or sorts items would be doing the answer's work.
            if (!new ArrayList<>(collection).equals(items)) {
                throw unfit();
            }
            return collection;
        }
    }

    // ---- Serving ----

    /** A method of {@code receiver}, whose type variables stand for {@code known}. */
    private record Callee(Object receiver, Method method, Map<Type, Shape> known) {
        /** The one abstract method of a functional interface. */
        static Optional<Callee> of(Object function, Shape shape) {
            List<Method> open = Arrays.stream(shape.raw().getMethods())
                    .filter(method -> Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals"))
                    .toList();
            return shape.raw().isInterface() && open.size() == 1
                    ? Optional.of(new Callee(function, open.get(0), shape.variables())) : Optional.empty();
        }

        Object[] hold(List<?> values) {
            Type[] types = method.getGenericParameterTypes();
            // A lambda that needs no input is still shorter with a parameter.
            if (values.isEmpty() && types.length == 1) {
                return new Object[] {Array.get(Array.newInstance(method.getParameterTypes()[0], 1), 0)};
            }
            if (values.size() != types.length) {
                throw new Unfit("it takes " + types.length + " arguments at once");
            }
            Object[] held = new Object[types.length];
            Arrays.setAll(held, at -> Shape.of(types[at], known).hold(values.get(at)));
            return held;
        }

        Object call(Object[] arguments) throws ReflectiveOperationException {
            method.setAccessible(true);
            return method.invoke(receiver, arguments);
        }

        Optional<Callee> next(Object result) {
            return of(result, Shape.of(method.getGenericReturnType(), known));
        }
    }

    /** Java lets a lambda's interface turn a character into its code, and a constant back. */
    private enum Cast {
        NONE(""), TO_CODE("a character's code returned"), TO_CHARACTER("codes returned for characters");

        private final String note;

        Cast(String note) {
            this.note = note;
        }

        Object apply(Object result) {
            if (this == TO_CODE && result instanceof Character letter) {
                return (int) letter;
            } else if (this == TO_CHARACTER && result instanceof Integer code && Character.isValidCodePoint(code)) {
                return Character.toString(code);
            } else if (this == TO_CHARACTER && result instanceof byte[] bytes) {
                return new String(bytes, StandardCharsets.UTF_8);
            } else if (this == TO_CHARACTER && result instanceof int[] codes) {
                return new String(codes, 0, codes.length);
            }
            return this == TO_CHARACTER && result instanceof IntStream codes ? apply(codes.toArray()) : result;
        }
    }

    private static final class Server {
        private static final int REPORT_ARGUMENTS = 1;
        private static final int START_AFRESH = 2;
        private static final int MOST_ENTRIES = 64;

        private record Entry(Listing listing, int overload, Cast cast) {}

        private final OutputStream stdout = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
        private final List<Entry> entries = new ArrayList<>();
        private final Map<Entry, Callee> loaded = new HashMap<>();
        private URLClassLoader loader;

        void run() throws IOException {
            System.setOut(new PrintStream(stdout, false, StandardCharsets.UTF_8));
            reload();
            send(greet());
            try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3", StandardCharsets.UTF_8))) {
                for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                    send(answer((List<?>) new Json(line).value()));
                }
            }
            Runtime.getRuntime().halt(0);
        }

        private void send(String record) throws IOException {
            stdout.write(("\0\u001e" + record + "\n").getBytes(StandardCharsets.UTF_8));
            stdout.flush();
        }

        private void reload() throws IOException {
            if (loader != null) {
                loader.close();
            }
            loader = new URLClassLoader(new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            loaded.clear();
        }

        private String greet() throws IOException {
            Kinds kinds = Kinds.read();
            Cast other = kinds.result().equals("char") || kinds.result().equals("text") ? Cast.TO_CHARACTER
                    : kinds.result().equals("int") ? Cast.TO_CODE : Cast.NONE;
            List<Listing> listings = Files.readAllLines(ENTRIES).stream().map(Listing::parse).toList();
            List<Object> described = new ArrayList<>();
            try {
                for (Cast cast : new LinkedHashSet<>(List.of(Cast.NONE, other))) {
                    for (Listing listing : listings) {
                        List<Callee> overloads = load(listing);
                        for (int at = 0; at < overloads.size() && entries.size() < MOST_ENTRIES; at++) {
                            int count = overloads.get(at).method().getParameterCount();
                            entries.add(new Entry(listing, at, cast));
                            described.add(describe(listing, cast, kinds.arguments().isEmpty() ? 0 : count, count));
                        }
                    }
                }
            } catch (ReflectiveOperationException | LinkageError failure) {
                return Writer.of(Map.of("entries", List.of(), "error", explain(failure)));
            }
            return Writer.of(Map.of("entries", described, "restart", false));
        }

        private static Map<String, Object> describe(Listing listing, Cast cast, int least, int most) {
            String note = listing.note() + (listing.note().isEmpty() || cast == Cast.NONE ? "" : ", ") + cast.note;
            String name = listing.member().equals(MAKER) ? "" : listing.member();
            return Map.of("name", name, "note", note, "least", least, "most", most);
        }

        private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
            if (type.isInterface() || type.isEnum()) {
                return null;
            }
            boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
            Constructor<?> constructor =
                    isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return isInner ? constructor.newInstance(instantiate(type.getEnclosingClass())) : constructor.newInstance();
        }

        private List<Callee> load(Listing listing) throws ReflectiveOperationException {
            Class<?> owner = loader.loadClass(listing.owner());
            Object instance = instantiate(owner);
            if (listing.count() == Listing.FIELD) {
                Field field = owner.getDeclaredField(listing.member());
                field.setAccessible(true);
                return Callee.of(field.get(instance), Shape.of(field.getGenericType(), Map.of())).stream().toList();
            }
            List<Callee> overloads = Arrays.stream(owner.getDeclaredMethods())
                    .filter(method -> method.getName().equals(listing.member()))
                    .filter(method -> method.getParameterCount() == listing.count())
                    .sorted(Comparator.comparing(Method::toString))
                    .map(method -> new Callee(instance, method, Map.of())).toList();
            if (listing.member().equals(MAKER)) {
                return overloads.get(0).next(overloads.get(0).call(new Object[0])).stream().toList();
            }
            return overloads;
        }

        private String answer(List<?> request) throws IOException {
            Entry entry = entries.get(((Number) request.get(0)).intValue());
            int flags = ((Number) request.get(1)).intValue();
            if ((flags & START_AFRESH) != 0) {
                reload();
            }
            try {
                if (!loaded.containsKey(entry)) {
                    loaded.put(entry, load(entry.listing()).get(entry.overload()));
                }
                List<Object> arguments = new ArrayList<>();
                Object result = entry.cast().apply(call(loaded.get(entry), (List<?>) request.get(2), arguments));
                String reply = Writer.of(result) + "," + (result instanceof Boolean truth ? truth ? "1" : "0" : "null");
                if ((flags & REPORT_ARGUMENTS) != 0) {
                    arguments.replaceAll(it -> it instanceof BaseStream ? null : entry.cast().apply(it));
                    reply += "," + Writer.of(arguments);
                }
                return "[" + reply + "]";
            } catch (Unfit unfit) {
                return Writer.of(Map.of("unfit", unfit.getMessage()));
            } catch (ReflectiveOperationException | RuntimeException | Error failure) {
                return Writer.of(Map.of("error", explain(failure)));
            }
        }

        /** All the groups are converted first, so that a call that does not fit has no effects. */
        private static Object call(Callee first, List<?> groups, List<Object> arguments)
                throws ReflectiveOperationException {
            List<Callee> stages = new ArrayList<>();
            List<Object[]> held = new ArrayList<>();
            Optional<Callee> stage = Optional.of(first);
            for (Object group : groups) {
                stages.add(stage.orElseThrow(() -> new Unfit("it is not curried that far")));
                held.add(stage.get().hold((List<?>) group));
                stage = stage.get().next(null);
            }
            Object result = first.receiver();
            for (int at = 0; at < stages.size(); at++) {
                arguments.addAll(Arrays.asList(held.get(at)));
                result = new Callee(result, stages.get(at).method(), Map.of()).call(held.get(at));
            }
            return result;
        }

        private static String explain(Throwable thrown) {
            Throwable failure = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            String line = Arrays.stream(failure.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith(WRAPPER) && frame.getLineNumber() > 0).findFirst()
                    .map(frame -> " (line " + frame.getLineNumber() + ")").orElse("");
            return failure.toString().replaceFirst("^java\\.\\w+\\.", "") + line;
        }
    }
}

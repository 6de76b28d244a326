package caddie;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Serves calls of an answer's functions. */
public final class Server {
    private static final int REPORT_ARGUMENTS = 1;
    private static final int START_AFRESH = 2;
    private static final String MARK = System.getenv().getOrDefault("CADDIE_MARK", "");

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

    private record Entry(Listing listing, int overload, Cast cast) {}

    private final OutputStream stdout = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Entry, Callee> loaded = new HashMap<>();
    private ClassLoader loader;
    private boolean hasOverflowed;

    public void run() throws IOException {
        System.setOut(new PrintStream(stdout, false, StandardCharsets.UTF_8));
        // So that what a call printed before `System.exit` is not lost.
        Runtime.getRuntime().addShutdownHook(new Thread(System.out::flush));
        System.out.print(MARK);
        reload();
        send(greet());
        try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3", StandardCharsets.UTF_8))) {
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                List<?> request = (List<?>) new Json(line).value();
                send((((Number) request.get(1)).intValue() & START_AFRESH) == 0 ? answer(request) : afresh(request));
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private void send(String record) throws IOException {
        stdout.write(("\0\u001e" + MARK + record + "\n").getBytes(StandardCharsets.UTF_8));
        stdout.flush();
    }

    private void reload() throws IOException {
        URL[] classes = {Path.of(Listing.CLASSES).toUri().toURL()};
        loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader());
        loaded.clear();
    }

    private String greet() throws IOException {
        Kinds kinds = Kinds.read();
        Cast other = kinds.result().equals("char") || kinds.result().equals("text") ? Cast.TO_CHARACTER
                : kinds.result().equals("int") ? Cast.TO_CODE : Cast.NONE;
        List<Listing> listings = Files.readAllLines(Listing.FILE).stream().map(Listing::parse).toList();
        List<Object> described = new ArrayList<>();
        try {
            for (Cast cast : new LinkedHashSet<>(List.of(Cast.NONE, other))) {
                for (Listing listing : listings) {
                    String note = listing.note() + (listing.note().isEmpty() || cast == Cast.NONE ? "" : ", ");
                    int overload = 0;
                    for (Callee callee : load(listing)) {
                        int count = callee.method().getParameterCount();
                        int least = callee.method().isVarArgs() ? Math.max(count - 1, 1) : count;
                        entries.add(new Entry(listing, overload++, cast));
                        described.add(Map.of("name", listing.key(), "note", note + cast.note, "most", count,
                                "least", kinds.arguments().isEmpty() ? 0 : least, "types", types(callee.method())));
                    }
                }
            }
        } catch (ReflectiveOperationException | LinkageError failure) {
            return Results.of(Map.of("entries", List.of(), "error", explain(failure)));
        }
        List<?> definitions = listings.stream().filter(listing -> !listing.key().isEmpty())
                .map(listing -> Map.of("name", listing.key(), "uses", listing.uses().split(" "))).toList();
        return Results.of(Map.of("entries", described, "definitions", definitions));
    }

    /** Of its parameters, and then of those of the lambda that a curried one returns. */
    private static List<String> types(Method method) {
        List<String> all = new ArrayList<>();
        Arrays.stream(method.getGenericParameterTypes()).forEach(type -> all.add(type.getTypeName()));
        if (method.getReturnType().getName().contains("Stage$")) {
            all.addAll(types(method.getReturnType().getMethods()[0]));
        }
        return all;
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
        if (listing.member().equals(Listing.MAKER)) {
            return overloads.get(0).next(overloads.get(0).method().invoke(instance)).stream().toList();
        }
        return overloads;
    }

    /** A wrong reading may recurse without end. Once one has, the fresh calls that screen them get less stack. */
    private String afresh(List<?> request) throws IOException {
        reload();
        Executor shallow = call -> new Thread(null, call, "main", 1 << 19).start();
        return hasOverflowed ? CompletableFuture.supplyAsync(() -> answer(request), shallow).join() : answer(request);
    }

    private String answer(List<?> request) {
        Entry entry = entries.get(((Number) request.get(0)).intValue());
        int flags = ((Number) request.get(1)).intValue();
        try {
            if (!loaded.containsKey(entry)) {
                loaded.put(entry, load(entry.listing()).get(entry.overload()));
            }
            List<Object> arguments = new ArrayList<>();
            Object result = entry.cast().apply(loaded.get(entry).call((List<?>) request.get(2), arguments));
            result = request.size() > 3 ? Results.cut(result, ((Number) request.get(3)).intValue()) : result;
            String reply = Results.of(result) + "," + (result instanceof Boolean truth ? truth ? "1" : "0" : "null");
            if ((flags & REPORT_ARGUMENTS) != 0) {
                arguments.replaceAll(it -> it instanceof BaseStream ? null : entry.cast().apply(it));
                reply += "," + Results.of(arguments);
            }
            return "[" + reply + "]";
        } catch (Shape.Unfit unfit) {
            return Results.of(Map.of("unfit", unfit.getMessage()));
        } catch (ReflectiveOperationException | RuntimeException | Error failure) {
            hasOverflowed |= failure.getCause() instanceof StackOverflowError;
            return Results.of(Map.of("error", explain(failure)));
        }
    }

    private static String explain(Throwable thrown) {
        Throwable failure = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        String line = Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(Listing.WRAPPER) && frame.getLineNumber() > 0)
                .findFirst().map(frame -> " (line " + frame.getLineNumber() + ")").orElse("");
        return failure.toString().replaceFirst("^java\\.\\w+\\.", "") + line;
    }
}

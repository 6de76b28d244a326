package caddie;

import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/** What kinds.json says, and the Java types that can hold each kind. */
record Kinds(List<List<String>> arguments, List<List<String>> regrouped, String result) {
    /** The likeliest first. A box comes late: {@code ==} compares its address. */
    private static final Map<String, String> PLAIN = Map.of(
            "int", "int long double Integer java.math.BigInteger Long float Double java.math.BigDecimal",
            "long", "long java.math.BigInteger Long double int Integer",
            "big", "java.math.BigInteger double long java.math.BigDecimal int",
            "float", "double float Double java.math.BigDecimal Float",
            "bool", "boolean int Boolean",
            "char", "char String int Character",
            "text", "String char[] StringBuffer StringBuilder byte[]",
            "date", "java.time.LocalDate",
            "any", "Object Object[] java.util.List String java.util.Map<String,Integer>");
    static final Map<String, String> BOXES = Map.of("int", "Integer", "long", "Long", "double", "Double",
            "float", "Float", "boolean", "Boolean", "char", "Character");
    private static final Map<String, String> STREAMS = Map.of(
            "int", "IntStream", "long", "LongStream", "double", "DoubleStream");
    private static final int MOST = 28;

    @SuppressWarnings("unchecked")
    static Kinds read() throws IOException {
        Map<?, ?> file = (Map<?, ?>) new Json(Files.readString(Path.of("kinds.json"))).value();
        List<List<String>> arguments = (List<List<String>>) file.get("arguments");
        if (Boolean.TRUE.equals(file.get("dates"))) {
            arguments = arguments.stream().map(kinds -> with(kinds, kinds.get(0).replace("text", "date"))).toList();
        }
        return new Kinds(arguments, (List<List<String>>) file.get("regrouped"), (String) file.get("result"));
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
        for (List<String> kinds : regrouped) {
            if (count > 1 && count == kinds.size()) {
                addOrders(kinds.stream().map(Kinds::typesOf).toList(), List.of(), ways);
            }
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

    static <T> List<T> with(List<T> items, T last) {
        List<T> longer = new ArrayList<>(items);
        longer.add(last);
        return longer;
    }

    static <T> Map<T, Integer> cheapest(Map<T, Integer> costs, int most) {
        Map<T, Integer> kept = new LinkedHashMap<>();
        costs.entrySet().stream().sorted(Map.Entry.comparingByValue()).limit(most)
                .forEach(entry -> kept.put(entry.getKey(), entry.getValue()));
        return kept;
    }
}

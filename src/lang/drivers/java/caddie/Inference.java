package caddie;

import java.io.IOException;
import java.util.*;
import java.util.stream.IntStream;

/**
 * Finds a lambda's types in three compilations: each parameter alone under each type, then the likeliest rows of
 * the types that are left, and then the code of those that compile.
 */
final class Inference {
    private static final int MOST_TRIED = 64;
    private static final int MOST_KEPT = 16;

    private final Lambda lambda;
    private final Kinds kinds;
    private final List<Lambda.Parameter> parameters = new ArrayList<>();
    private final List<Integer> sizes = new ArrayList<>();
    private final boolean isReference;

    private record Candidate(List<String> types, String result) {}

    Inference(Lambda lambda, Kinds kinds) {
        this.lambda = lambda;
        this.kinds = kinds;
        isReference = lambda.groups().stream().anyMatch(group -> group == null);
        for (List<Lambda.Parameter> group : lambda.groups()) {
            int unnamed = Math.max(0, kinds.arguments().size() - parameters.size());
            var found = group == null ? Collections.nCopies(unnamed, new Lambda.Parameter("", null)) : group;
            parameters.addAll(found);
            sizes.add(found.size());
        }
    }

    List<Listing> build() throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        for (List<String> types : likeliestRows()) {
            if (lambda.gives() != Lambda.Gives.NOTHING) {
                candidates.add(new Candidate(types, "Object"));
            }
            if (lambda.gives() != Lambda.Gives.VALUE) {
                candidates.add(new Candidate(types, "void"));
            }
        }
        if (candidates.isEmpty()) {
            throw new Source.Refusal("the lambda takes " + parameters.size() + " arguments, but the cases have "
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
                lambda.typed(Listing.WRAPPER + at, sizes, candidates.get(at).types(), candidates.get(at).result()))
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
                .mapToObj(at -> new Listing(Listing.WRAPPER + at, Listing.MAKER, 0, note(candidates.get(at)), "", ""))
                .toList();
    }

    private String note(Candidate candidate) {
        boolean isTyped = parameters.stream().allMatch(parameter -> parameter.type() != null);
        return isTyped ? "" : "(" + String.join(", ", candidate.types()).replaceAll("[a-z]+\\.", "") + ")";
    }

    private Set<List<String>> likeliestRows() throws IOException {
        if (parameters.stream().allMatch(parameter -> parameter.type() != null)) {
            return Set.of(parameters.stream().map(Lambda.Parameter::type).toList());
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
        return Kinds.cheapest(rows, isReference ? 4 * MOST_TRIED : MOST_TRIED).keySet();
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
                            longer.put(Kinds.with(row, type), sum + (row.contains(type) ? 0 : cost + 1)));
                }
            }
            rows = Kinds.cheapest(longer, 4 * MOST_TRIED);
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
                units.add(lambda.loosely(Listing.WRAPPER + units.size(), types));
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

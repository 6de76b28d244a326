package caddie;

import java.io.IOException;
import java.util.*;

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
    private final boolean isTyped;

    private record Candidate(List<String> types, String owner, Unit unit) {}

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
        isTyped = parameters.stream().allMatch(parameter -> parameter.type() != null);
    }

    List<Listing> build() throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        for (List<String> types : likeliestRows()) {
            for (String result : lambda.results()) {
                String owner = Listing.WRAPPER + candidates.size();
                candidates.add(new Candidate(types, owner, lambda.typed(owner, sizes, types, result)));
            }
        }
        if (candidates.isEmpty()) {
            throw new Source.Refusal("the lambda takes " + parameters.size() + " arguments, but the cases have "
                    + kinds.arguments().size() + "\n");
        }
        Unit.javac(candidates.stream().map(Candidate::unit).toList()).analyze();
        Map<List<String>, Candidate> fitting = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            if (candidate.unit().failures.isEmpty() && fitting.size() < MOST_KEPT) {
                fitting.putIfAbsent(unboxed(candidate.types()), candidate);
            }
        }
        if (fitting.isEmpty()) {
            Candidate nearest = Collections.min(candidates, Comparator.comparing(it -> it.unit().failures.size()));
            throw lambda.source().refuse(nearest.unit().failures,
                    "no types fit the lambda; the nearest were " + note(nearest) + "\n");
        }
        List<Unit> units = fitting.values().stream().map(Candidate::unit).toList();
        Unit.javac(units).generate();
        units.forEach(Unit::check);
        return fitting.values().stream().map(it -> new Listing(it.owner(), Listing.MAKER, 0, note(it), "", ""))
                .toList();
    }

    /** Where a primitive compiles, its box adds nothing, except that a list removes an Integer by its value. */
    private List<String> unboxed(List<String> types) {
        if (lambda.source().bare().contains(".remove(")) {
            return types;
        }
        return types.stream().map(type -> Kinds.BOXES.getOrDefault(type.replace("[]", ""), type.replace("[]", ""))
                .replaceAll("\\b(Stack|ArrayList|LinkedList)<", "List<") + type.replaceAll("[^\\[]", "")).toList();
    }

    private String note(Candidate candidate) {
        return isTyped ? "" : "(" + String.join(", ", candidate.types()).replaceAll("[a-z]+\\.", "") + ")";
    }

    private Set<List<String>> likeliestRows() throws IOException {
        if (isTyped) {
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
        Unit.javac(units).analyze();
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

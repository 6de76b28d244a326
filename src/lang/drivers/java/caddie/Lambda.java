package caddie;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.util.*;
import java.util.regex.*;

/**
 * A lambda or a method reference among helpers, from {@code start} to {@code end}. It has one group of parameters
 * for each arrow, and null in place of those of a reference. Its {@code results} are {@code Object} if it may give a
 * value, and {@code void} if it may give none. Only its types can tell that of a lone call.
 */
record Lambda(Source source, int start, int end, int body, int bodyEnd, List<List<Parameter>> groups,
        List<String> results) {
    /** {@code type} is null where the golfer left it out. */
    record Parameter(String name, String type) {}

    private static final Pattern NAME = Pattern.compile("(?:\\A|[;}])\\s*+([\\w$]++\\s*+=)\\s*+\\z");

    static Optional<Lambda> find(Source source) throws IOException {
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
                    return Optional.of(parse(source, member));
                }
                // `f=n->n` names its lambda, which `Function f=n->n` also gives a type.
                Matcher name = NAME.matcher(bare).region(member, equals + 1);
                if (name.matches()) {
                    return Optional.of(parse(source.without(member, equals + 1), equals + 1));
                }
            }
        }
        return Optional.empty();
    }

    /** javac finds where the lambda ends, even if a helper follows with no semicolon between them. */
    private static Lambda parse(Source source, int start) throws IOException {
        Unit unit = new Unit(source).add("class A{Object o=").copyFrom(start).add("\n;}");
        JavacTask javac = Unit.javac(List.of(unit));
        CompilationUnitTree file = javac.parse().iterator().next();
        Tree tree = ((VariableTree) ((ClassTree) file.getTypeDecls().get(0)).getMembers().get(0)).getInitializer();
        SourcePositions positions = Trees.instance(javac).getSourcePositions();
        int end = unit.inSource(positions.getEndPosition(file, tree));
        if (!isFunction(tree) || unit.failures.stream().anyMatch(failure -> failure.position() < end)) {
            throw source.refuse(unit.failures, unit.failures.isEmpty() ? "this is no lambda and no method\n" : "");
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
        List<String> results = tree instanceof MethodInvocationTree || tree instanceof MemberReferenceTree
                ? List.of("Object", "void")
                : List.of(tree instanceof BlockTree && !returnsValue(tree) ? "void" : "Object");
        if (tree instanceof MemberReferenceTree) {
            groups.add(null);
        }
        int body = unit.inSource(positions.getStartPosition(file, tree));
        int bodyEnd = unit.inSource(positions.getEndPosition(file, tree));
        return new Lambda(source, start, end, body, bodyEnd, groups, results);
    }

    static boolean isFunction(Tree tree) {
        return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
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
        return new Unit(source).add(source.imports() + "class " + name + "{").copy(0, start);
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
        return unit.add("Stage$0 " + Listing.MAKER + "(){return ").copy(start, end).add(";}").copyFrom(end).add("\n}");
    }

    /** Its body in a method, in which a parameter may have an unknown type. javac lets anything be done to that. */
    Unit loosely(String name, List<String> types) {
        List<String> parameters = new ArrayList<>();
        groups.stream().flatMap(List::stream)
                .forEachOrdered(it -> parameters.add(types.get(parameters.size()) + " " + it.name()));
        boolean givesValue = !results.contains("void");
        Unit unit = open(name).add(givesValue ? "Object " : "void ");
        unit.add(Listing.MAKER + "(" + String.join(",", parameters) + ")throws Throwable{");
        boolean isBlock = source.bare().charAt(body) == '{';
        unit.add(givesValue && !isBlock ? "return " : "").copy(body, bodyEnd);
        return unit.add(isBlock ? "}" : ";}").copyFrom(end).add("\n}");
    }
}

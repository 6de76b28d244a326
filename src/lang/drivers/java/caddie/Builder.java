package caddie;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import java.util.stream.IntStream;

/** Compiles a lambda or methods, and lists what there is to call. */
public final class Builder {
    private Builder() {}

    public static void run(String name, String encoding) throws IOException {
        try {
            Source source = Source.read(name, encoding);
            Optional<Lambda> lambda = Lambda.find(source);
            List<Listing> listings =
                    lambda.isPresent() ? new Inference(lambda.get(), Kinds.read()).build() : buildMembers(source);
            Files.write(Listing.FILE, listings.stream().map(Listing::line).toList());
        } catch (Source.Refusal refusal) {
            System.err.write(refusal.getMessage().getBytes(StandardCharsets.UTF_8));
            System.exit(1);
        }
    }

    /** Methods and fields, which may have a class of their own around them. */
    private static List<Listing> buildMembers(Source source) throws IOException {
        Unit unit = new Unit(source).add(source.imports() + "class " + Listing.WRAPPER + "{").copyFrom(0).add("\n;}");
        JavacTask javac = Unit.javac(List.of(unit));
        CompilationUnitTree tree = javac.parse().iterator().next();
        unit.check();
        List<Listing> listings = entriesOf((ClassTree) tree.getTypeDecls().get(0), Listing.WRAPPER);
        javac.generate();
        unit.check();
        return listings;
    }

    /** The methods and functions of a class, and those of each class in it that they do not name. */
    private static List<Listing> entriesOf(ClassTree type, String owner) {
        List<Listing> own = new ArrayList<>();
        List<ClassTree> inner = new ArrayList<>();
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method && method.getReturnType() != null && method.getBody() != null) {
                String name = method.getName().toString();
                int count = method.getParameters().size();
                String key = method.getParameters().toString().contains("...") ? name : name + "/" + count;
                own.add(new Listing(owner, name, count, "", key, namesIn(method.getBody())));
            } else if (member instanceof VariableTree field && Lambda.isFunction(field.getInitializer())) {
                String name = field.getName().toString();
                own.add(new Listing(owner, name, Listing.FIELD, "", name, namesIn(field.getInitializer())));
            } else if (member instanceof ClassTree nested) {
                inner.add(nested);
            }
        }
        List<String> named = own.stream().flatMap(listing -> Arrays.stream(listing.uses().split(" "))).toList();
        inner.removeIf(nested -> named.contains(nested.getSimpleName().toString()));
        inner.forEach(nested -> own.addAll(entriesOf(nested, owner + "$" + nested.getSimpleName())));
        return own;
    }

    /** Every name, and for a call also its name with the number of its arguments, as in {@code g/2}. */
    private static String namesIn(Tree body) {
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
        return String.join(" ", names).replaceAll("\\s", " ");
    }
}

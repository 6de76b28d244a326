package caddie;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.Stream;

/** A method of {@code receiver}, whose type variables stand for {@code known}. */
record Callee(Object receiver, Method method, Map<Type, Shape> known) {
    Callee {
        method.setAccessible(true);
    }

    /** The one abstract method of a functional interface. */
    static Optional<Callee> of(Object function, Shape shape) {
        List<Method> open = Arrays.stream(shape.raw().getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals"))
                .toList();
        return shape.raw().isInterface() && open.size() == 1
                ? Optional.of(new Callee(function, open.get(0), shape.variables())) : Optional.empty();
    }

    private Object[] hold(List<?> values) {
        Type[] types = method.getGenericParameterTypes();
        // A lambda that needs no input is still shorter with a parameter.
        if (types.length == 1 && (values.isEmpty() || values.equals(Collections.singletonList(null)))) {
            return new Object[] {Array.get(Array.newInstance(method.getParameterTypes()[0], 1), 0)};
        }
        // A last parameter with `...` may be left out, as golfers use one for a spare variable.
        if (values.size() == types.length - 1 && method.isVarArgs()) {
            return hold(Stream.concat(values.stream(), Stream.of(List.of())).toList());
        }
        if (values.size() != types.length) {
            throw new Shape.Unfit("it takes " + types.length + " arguments at once");
        }
        Object[] held = new Object[types.length];
        Arrays.setAll(held, at -> Shape.of(types[at], known).hold(values.get(at)));
        return held;
    }

    /** All the groups are converted first, so that a call that does not fit has no effects. */
    Object call(List<?> groups, List<Object> arguments) throws ReflectiveOperationException {
        Callee[] stages = new Callee[groups.size()];
        Object[][] held = new Object[groups.size()][];
        for (int at = 0; at < stages.length; at++) {
            stages[at] = at == 0 ? this
                    : stages[at - 1].next(null).orElseThrow(() -> new Shape.Unfit("it is not curried that far"));
            held[at] = stages[at].hold((List<?>) groups.get(at));
        }
        Object result = receiver;
        for (int at = 0; at < stages.length; at++) {
            arguments.addAll(Arrays.asList(held[at]));
            result = stages[at].method.invoke(result, held[at]);
        }
        return result;
    }

    Optional<Callee> next(Object result) {
        return of(result, Shape.of(method.getGenericReturnType(), known));
    }
}

package io.memoryledger.core.state;

import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.NodeType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the subjects in a call, a reply or an event: every {@code String} component named {@code subject}, through
 * records and lists. So a new record is covered by naming its component that way.
 */
public final class SubjectFields {
    /** {@code relevant} has the places of the components that can be or hold a subject. */
    private record Shape(
            Constructor<?> constructor, List<Method> components, List<Integer> relevant, boolean mayHoldSubject) {}

    private static final Set<String> SUBJECT_NAMES = Set.of("subject", "name", "label");

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            List<Method> components = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            Constructor<?> constructor;
            try {
                constructor = type.getDeclaredConstructor(
                        components.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new LinkageError("every record has a canonical constructor", e);
            }
            List<Integer> relevant = IntStream.range(0, components.size())
                    .filter(i -> SUBJECT_NAMES.contains(components.get(i).getName())
                            || mayHoldSubject(components.get(i).getGenericReturnType(), new HashSet<>()))
                    .boxed()
                    .toList();
            return new Shape(constructor, components, relevant, mayHoldSubject(type, new HashSet<>()));
        }
    };

    private SubjectFields() {}

    public static Set<String> in(Object value) {
        Set<String> subjects = new LinkedHashSet<>();
        replace(value, subject -> {
            subjects.add(subject);
            return subject;
        });
        return subjects;
    }

    /** A copy with each subject replaced, or an equal value if none changes. */
    @SuppressWarnings("unchecked") // A record is rebuilt as its own class, and a list as a list.
    public static <T> T replace(T value, UnaryOperator<String> replacement) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> replaced = new ArrayList<>(list.size());
            list.forEach(element -> replaced.add(element == null ? null : replace(element, replacement)));
            return (T) Collections.unmodifiableList(replaced);
        }
        if (!(value instanceof Record) || !SHAPES.get(value.getClass()).mayHoldSubject()) {
            return value;
        }
        try {
            return (T) rebuild(value, replacement);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("calls, replies and events are public records", e);
        }
    }

    private static Object rebuild(Object record, UnaryOperator<String> replacement)
            throws ReflectiveOperationException {
        Shape shape = SHAPES.get(record.getClass());
        @Nullable Object[] values = new Object[shape.components().size()];
        boolean aboutRecall = false;
        boolean changed = false;
        for (int i : shape.relevant()) {
            String name = shape.components().get(i).getName();
            Object value = shape.components().get(i).invoke(record);
            aboutRecall |= value == Suspendable.RECALL;
            // A suspension's name and a node's label are a subject only for one target and one type.
            boolean isSubject = name.equals("subject")
                    || (name.equals("name") && aboutRecall)
                    || (name.equals("label")
                            && record instanceof GetLineage.Node node
                            && node.type() == NodeType.SESSION);
            if (value != null) {
                values[i] = isSubject && value instanceof String subject
                        ? replacement.apply(subject)
                        : replace(value, replacement);
                changed |= !value.equals(values[i]);
            }
        }
        if (!changed) {
            return record;
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                values[i] = shape.components().get(i).invoke(record);
            }
        }
        return shape.constructor().newInstance(values);
    }

    private static boolean mayHoldSubject(Type type, Set<Type> visited) {
        if (type instanceof ParameterizedType generic) {
            return Arrays.stream(generic.getActualTypeArguments()).anyMatch(each -> mayHoldSubject(each, visited));
        }
        if (!(type instanceof Class<?> known) || known.isInterface() || known == Object.class) {
            return true;
        }
        return known == Suspendable.class
                || known == GetLineage.Node.class
                || (known.isRecord()
                        && visited.add(known)
                        && Arrays.stream(known.getRecordComponents())
                                .anyMatch(component -> component.getName().equals("subject")
                                        || mayHoldSubject(component.getGenericType(), visited)));
    }
}

package io.github.xpusim.internal.cli;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes out what a program in another package can use of some classes. */
final class ApiListing {
  private static final Set<String> IMPLIED =
      Set.of("equals", "hashCode", "toString", "values", "valueOf");
  private static final Set<Type> ROOTS = Set.of(Object.class, Record.class);

  private ApiListing() {}

  /** The public ones and their public nested classes, by name. */
  static String of(Stream<Class<?>> classes) {
    return classes
        .flatMap(ApiListing::withNested)
        .sorted(Comparator.comparing(Class::getName))
        .map(ApiListing::describe)
        .collect(Collectors.joining("\n"));
  }

  private static Stream<Class<?>> withNested(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        ? Stream.concat(
            Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(ApiListing::withNested))
        : Stream.empty();
  }

  private static String describe(Class<?> type) {
    List<String> lines = new ArrayList<>();
    if (type.isRecord()) {
      Stream.of(type.getRecordComponents())
          .forEach(
              part ->
                  lines.add("component " + name(part.getAnnotatedType()) + " " + part.getName()));
    }
    visible(type.getDeclaredFields()).map(ApiListing::field).sorted().forEach(lines::add);
    visible(type.getDeclaredConstructors())
        .map(ApiListing::constructor)
        .sorted()
        .forEach(lines::add);
    visible(type.getDeclaredMethods())
        .filter(method -> !IMPLIED.contains(method.getName()) && !isAccessor(method))
        .sorted(Comparator.comparing(Method::getName).thenComparing(ApiListing::method))
        .map(ApiListing::method)
        .forEach(lines::add);
    return lines.stream()
        .map(line -> "  " + line + "\n")
        .collect(Collectors.joining("", heading(type) + "\n", ""));
  }

  private static String heading(Class<?> type) {
    List<String> parents =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .filter(parent -> !type.isEnum() && !type.isAnnotation() && !ROOTS.contains(parent))
            .map(ApiListing::name)
            .toList();
    return kind(type)
        + " "
        + type.getCanonicalName()
        + variables(type.getTypeParameters())
        + (parents.isEmpty() ? "" : " : " + String.join(", ", parents));
  }

  private static String kind(Class<?> type) {
    if (type.isAnnotation()) {
      return "annotation";
    } else if (type.isInterface()) {
      return type.isSealed() ? "sealed interface" : "interface";
    } else if (type.isEnum()) {
      return "enum";
    } else if (type.isRecord()) {
      return "record";
    }
    return Modifier.isFinal(type.getModifiers()) ? "final class" : "class";
  }

  private static <M extends Member> Stream<M> visible(M[] members) {
    return Stream.of(members)
        .filter(member -> !member.isSynthetic())
        .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0);
  }

  private static boolean isAccessor(Method method) {
    Class<?> owner = method.getDeclaringClass();
    return owner.isRecord()
        && Stream.of(owner.getRecordComponents())
            .anyMatch(part -> part.getAccessor().equals(method));
  }

  /** A constant's value is compiled into the plugins that use it, so it is promised too. */
  private static String field(Field field) {
    if (field.isEnumConstant()) {
      return field.getName();
    }
    String text = "static " + name(field.getAnnotatedType()) + " " + field.getName();
    try {
      Object value = field.get(null);
      return field.getType().isPrimitive() || value instanceof String ? text + " = " + value : text;
    } catch (IllegalAccessException e) {
      throw new LinkageError(text, e);
    }
  }

  private static String constructor(Constructor<?> constructor) {
    // Compilers differ in whether they mark the parameters of a record's own constructor.
    return "new" + parameters(constructor).replace("@Nullable ", "");
  }

  private static String method(Method method) {
    boolean optional = method.isDefault() || method.getDefaultValue() != null;
    return Stream.of(
            Modifier.isStatic(method.getModifiers()) ? "static" : "",
            optional ? "default" : "",
            variables(method.getTypeParameters()),
            name(method.getAnnotatedReturnType()),
            method.getName() + parameters(method))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String parameters(Executable code) {
    String list =
        Stream.of(code.getAnnotatedParameterTypes())
            .map(ApiListing::name)
            .collect(Collectors.joining(", "));
    List<String> thrown = Stream.of(code.getGenericExceptionTypes()).map(ApiListing::name).toList();
    return "("
        + (code.isVarArgs() ? list.replaceFirst("\\[]$", "...") : list)
        + ")"
        + (thrown.isEmpty() ? "" : " throws " + String.join(", ", thrown));
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(
                each ->
                    each.getName()
                        + (Objects.equals(each.getBounds()[0], Object.class)
                            ? ""
                            : " extends " + name(each.getBounds()[0])))
            .collect(Collectors.joining(", ", "<", ">"));
  }

  private static String name(AnnotatedType type) {
    return (type.isAnnotationPresent(Nullable.class) ? "@Nullable " : "") + name(type.getType());
  }

  /** Without the packages. */
  private static String name(Type type) {
    return type.getTypeName().replaceAll("\\b[a-z]+\\.", "").replace('$', '.');
  }
}

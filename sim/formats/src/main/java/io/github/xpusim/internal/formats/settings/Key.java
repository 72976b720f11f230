package io.github.xpusim.internal.formats.settings;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.spi.Setting;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One key of a settings record.
 *
 * @param spellings the usual one first
 */
public record Key(List<String> spellings, Type type, boolean nullable, Setting setting) {

  /** The keys of a record, in its order. */
  public static List<Key> of(Class<?> settings) {
    return Arrays.stream(settings.getRecordComponents())
        .filter(component -> component.isAnnotationPresent(Setting.class))
        .map(Key::of)
        .toList();
  }

  static Key of(RecordComponent component) {
    Setting setting = requireNonNull(component.getAnnotation(Setting.class));
    String snake = component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    return new Key(
        setting.keys().length > 0 ? List.of(setting.keys()) : List.of(snake),
        component.getGenericType(),
        component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        setting);
  }

  /** How an enum's constant is written. */
  public static String word(Object constant) {
    return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String name() {
    return spellings.get(0);
  }

  /** The words that it takes, if it is an enum. */
  public List<String> choices() {
    return type instanceof Class<?> plain && plain.isEnum()
        ? Arrays.stream(plain.getEnumConstants()).map(Key::word).toList()
        : List.of();
  }
}

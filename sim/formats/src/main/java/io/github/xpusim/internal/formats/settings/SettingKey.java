package io.github.xpusim.internal.formats.settings;

import io.github.xpusim.spi.Setting;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key of a settings record.
 *
 * @param spellings the usual one first
 */
public record SettingKey(
    List<String> spellings,
    Type type,
    boolean nullable,
    Setting setting,
    @Nullable KnownKeys knownKeys) {

  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  /** The keys of a record, in its order. */
  public static List<SettingKey> of(Class<?> settings) {
    return SettingsShape.of(settings).keys();
  }

  /** Null if the component is no setting. */
  static @Nullable SettingKey read(RecordComponent component) {
    Setting setting = component.getAnnotation(Setting.class);
    if (setting == null) {
      return null;
    }
    String snake = CAPITAL.matcher(component.getName()).replaceAll("_$0").toLowerCase(Locale.ROOT);
    Stream<String> own = setting.keys().length > 0 ? Stream.of(setting.keys()) : Stream.of(snake);
    return new SettingKey(
        Stream.concat(own, Stream.of(setting.fileKey()).filter(key -> !key.isEmpty())).toList(),
        component.getGenericType(),
        component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        setting,
        component.getAnnotation(KnownKeys.class));
  }

  /** How an enum's constant is written. */
  public static String word(Object constant) {
    return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String name() {
    return spellings.get(0);
  }

  public boolean required() {
    return !nullable && setting.fallback().isEmpty();
  }

  /** The type inside any lists and maps, or the record of its {@link KnownKeys}. */
  public Class<?> element() {
    return knownKeys != null ? knownKeys.value() : element(type);
  }

  private static Class<?> element(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return element(arguments[arguments.length - 1]);
    }
    return (Class<?>) type;
  }

  /** The words that it takes, if it is an enum. */
  public List<String> choices() {
    return type instanceof Class<?> plain && plain.isEnum()
        ? Arrays.stream(plain.getEnumConstants()).map(SettingKey::word).toList()
        : List.of();
  }
}

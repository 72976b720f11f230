package io.github.xpusim.internal.formats.settings;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reflection tells of a settings record. Reflection is slow, and a catalogue or a wide sweep
 * binds the same records many times.
 *
 * @param keys its own and those of its embedded records, in its order
 */
record SettingsShape(Constructor<?> constructor, List<Part> parts, List<SettingKey> keys) {
  /** A component. One without a key is an embedded record, or takes the record's own tree. */
  record Part(Class<?> type, @Nullable SettingKey key) {
    /** Whether it is a record whose keys stand among those of its owner. */
    boolean isEmbedded() {
      return key == null && type.isRecord();
    }
  }

  private static final ClassValue<SettingsShape> KNOWN =
      new ClassValue<>() {
        @Override
        protected SettingsShape computeValue(Class<?> settings) {
          return read(settings);
        }
      };

  static SettingsShape of(Class<?> settings) {
    return KNOWN.get(settings);
  }

  private static SettingsShape read(Class<?> settings) {
    List<Part> parts = new ArrayList<>();
    List<SettingKey> keys = new ArrayList<>();
    for (RecordComponent component : settings.getRecordComponents()) {
      Part part = new Part(component.getType(), SettingKey.read(component));
      parts.add(part);
      if (part.key != null) {
        keys.add(part.key);
      } else if (part.isEmbedded()) {
        keys.addAll(of(part.type).keys);
      }
    }
    try {
      Constructor<?> constructor =
          settings.getDeclaredConstructor(parts.stream().map(Part::type).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return new SettingsShape(constructor, List.copyOf(parts), List.copyOf(keys));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("every record has its canonical constructor", e);
    }
  }
}

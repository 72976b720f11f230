package io.github.xpusim.internal.formats.settings;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.Suggestions;
import io.github.xpusim.internal.core.text.UndecodedText;
import io.github.xpusim.internal.formats.conf.CloudSections;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.policies.azure.shipyard.ShipyardPool;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.Autoscaler;
import io.github.xpusim.spi.Extension;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.QueuePolicy;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.Tree;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills a settings record from a tree, so that every fault is reported with its line and a likely
 * fix. See {@link Setting} for the types that it knows. A component of type {@link Tree} without
 * that annotation receives the record's own tree, for the errors that only show later; a record
 * without it has its keys among its owner's.
 */
public final class SettingsBinder {
  private static final String TYPE = "type";

  /**
   * A value with the tree that it was made from, in full: defaults are filled in, and the files
   * that it names are replaced by what was read of them.
   */
  public record BoundValue<T>(T value, Tree resolved) {}

  private final InputFiles files;
  private final Extensions extensions;
  private final Notes notes;
  private final KeyValues keyValues;

  public SettingsBinder(InputFiles files, Extensions extensions, Notes notes) {
    this.files = files;
    this.extensions = extensions;
    this.notes = notes;
    this.keyValues = new KeyValues(files, notes);
  }

  public <T> T bind(Tree tree, Class<T> type) {
    return resolve(tree, type).value();
  }

  public <T> BoundValue<T> resolve(Tree tree, Class<T> type) {
    BoundValue<?> bound = value(tree, type);
    return new BoundValue<>(type.cast(bound.value()), bound.resolved());
  }

  private BoundValue<?> value(Tree tree, Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType().equals(Map.class)
          ? map(tree, arguments[1])
          : list(tree, arguments[0]);
    }
    Class<?> plain = (Class<?>) type;
    if (plain == Allocator.class) {
      return extension(tree, "allocator", extensions.allocators());
    }
    if (plain == QueuePolicy.class) {
      return extension(tree, "queue", extensions.queues());
    }
    if (plain == ShipyardPool.class) {
      ShipyardPool pool = ShipyardPool.read(tree);
      return new BoundValue<>(pool, pool.modelled());
    }
    if (plain == CloudSections.class) {
      CloudSections clouds = CloudSections.of(tree, files);
      return new BoundValue<>(clouds, clouds.sections());
    }
    if (plain == AutoscalerSpec.class) {
      return scaling(tree);
    }
    if (tree.isScalar() && Shorthand.class.isAssignableFrom(plain)) {
      return settings(Trees.like(tree, Map.of(SettingKey.of(plain).get(0).name(), tree)), plain);
    }
    return plain.isRecord() ? settings(tree, plain) : new BoundValue<>(scalar(tree, plain), tree);
  }

  private static Object scalar(Tree tree, Class<?> type) {
    if (type == Tree.class) {
      return tree;
    } else if (type == String.class) {
      return tree.text();
    } else if (type == int.class || type == Integer.class) {
      return tree.integer();
    } else if (type == double.class || type == Double.class) {
      return tree.number();
    } else if (type == boolean.class || type == Boolean.class) {
      return tree.bool();
    } else if (type == Duration.class) {
      return Duration.ofMillis(tree.parse(Durations::parse));
    } else if (type.isEnum()) {
      return named(tree, "value", Arrays.asList(type.getEnumConstants()), SettingKey::word);
    }
    throw new IllegalArgumentException(type + " cannot be a setting");
  }

  private static <T> T named(Tree name, String what, List<T> choices, Function<T, String> nameOf) {
    for (T choice : choices) {
      if (nameOf.apply(choice).equals(name.text())) {
        return choice;
      }
    }
    throw name.error(Suggestions.unknown(what, name.text(), choices.stream().map(nameOf).toList()));
  }

  /** A lone value stands for a list of one. */
  private BoundValue<?> list(Tree tree, Type element) {
    List<Object> values = new ArrayList<>();
    List<Tree> resolved = new ArrayList<>();
    for (Tree item : tree.isList() ? tree.items() : List.of(tree)) {
      BoundValue<?> bound = value(item, element);
      values.add(bound.value());
      resolved.add(bound.resolved());
    }
    return new BoundValue<>(List.copyOf(values), Tree.list(tree.location(), tree.name(), resolved));
  }

  private BoundValue<?> map(Tree tree, Type element) {
    Map<String, Object> values = new LinkedHashMap<>();
    Map<String, Tree> resolved = new LinkedHashMap<>();
    tree.entries()
        .forEach(
            (key, entry) -> {
              if (UndecodedText.is(key)) {
                throw entry.error("this name is not UTF-8; save the file as UTF-8");
              }
              BoundValue<?> bound = value(entry, element);
              values.put(key, bound.value());
              resolved.put(key, bound.resolved());
            });
    return new BoundValue<>(Collections.unmodifiableMap(values), Trees.like(tree, resolved));
  }

  /** {@code name} is short for {@code {type: name}}. */
  private BoundValue<?> extension(Tree tree, String what, List<? extends Extension<?, ?>> known) {
    Tree name = tree.isScalar() ? tree : tree.get(TYPE);
    if (name.isAbsent()) {
      throw tree.error(
          "say which "
              + what
              + " with 'type', one of "
              + known.stream().map(Extension::name).collect(Collectors.joining(", ")));
    }
    Extension<?, ?> extension = named(name, what, known, Extension::name);
    Map<String, Tree> keys = new LinkedHashMap<>(tree.isScalar() ? Map.of() : tree.entries());
    keys.remove(TYPE);
    BoundValue<?> policy = create(extension, Trees.like(tree, keys));
    Map<String, Tree> resolved = new LinkedHashMap<>(Map.of(TYPE, name));
    resolved.putAll(policy.resolved().entries());
    return new BoundValue<>(policy.value(), Trees.like(tree, resolved));
  }

  private BoundValue<AutoscalerSpec> scaling(Tree tree) {
    Map<String, Tree> own =
        new LinkedHashMap<>(tree.isScalar() ? Map.of(TYPE, tree) : tree.entries());
    Tree max = own.remove(AutoscalerSpec.MAX);
    BoundValue<?> bound = extension(Trees.like(tree, own), "autoscaler", extensions.autoscalers());
    Autoscaler autoscaler = (Autoscaler) bound.value();
    return max == null || max.isAbsent()
        ? new BoundValue<>(new AutoscalerSpec(autoscaler, null, bound.resolved()), bound.resolved())
        : new BoundValue<>(
            new AutoscalerSpec(autoscaler, max.integer(), bound.resolved()),
            Trees.with(bound.resolved(), AutoscalerSpec.MAX, max));
  }

  private <S extends Record, P> BoundValue<P> create(Extension<S, P> extension, Tree tree) {
    BoundValue<S> settings = resolve(tree, extension.settings());
    try {
      return new BoundValue<>(extension.create(settings.value(), notes), settings.resolved());
    } catch (InputException e) {
      throw e.at(tree.location(), tree.name());
    }
  }

  private BoundValue<?> settings(Tree tree, Class<?> type) {
    refuseUnknownKeys(tree, SettingKey.of(type));
    return fill(tree, type);
  }

  private BoundValue<?> fill(Tree tree, Class<?> type) {
    List<SettingsShape.Part> parts = SettingsShape.of(type).parts();
    @Nullable Object[] arguments = new Object[parts.size()];
    Map<String, Tree> resolved = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).isEmbedded()) {
        BoundValue<?> embedded = fill(tree, parts.get(i).type());
        arguments[i] = embedded.value();
        resolved.putAll(embedded.resolved().entries());
        continue;
      }
      SettingKey key = parts.get(i).key();
      if (key == null) {
        arguments[i] = tree;
        continue;
      }

      Tree given = keyValues.given(tree, key);
      if (!given.isAbsent()) {
        BoundValue<?> bound =
            value(key.setting().file() ? keyValues.content(given, key, tree) : given, key.type());
        arguments[i] = bound.value();
        resolved.put(key.name(), bound.resolved());
      } else if (!key.nullable()) {
        throw tree.error("add the key '" + key.name() + "': " + key.setting().value());
      }
    }
    return new BoundValue<>(construct(type, arguments, tree), Trees.like(tree, resolved));
  }

  private static void refuseUnknownKeys(Tree tree, List<SettingKey> keys) {
    List<String> valid = keys.stream().flatMap(key -> key.spellings().stream()).toList();
    tree.entries()
        .forEach(
            (name, entry) -> {
              if (!valid.contains(name)) {
                throw new InputException(entry.location(), Suggestions.unknown("key", name, valid));
              }
            });
  }

  private static Object construct(Class<?> type, @Nullable Object[] arguments, Tree tree) {
    try {
      return SettingsShape.of(type).constructor().newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof InputException fault) {
        throw fault.at(tree.location(), tree.name());
      }
      throw new IllegalStateException("cannot make " + type, e);
    }
  }
}

package io.github.xpusim.internal.formats.ondemand;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.internal.policies.ondemand.Bounds;
import io.github.xpusim.internal.policies.ondemand.Field;
import io.github.xpusim.internal.policies.ondemand.Form;
import io.github.xpusim.internal.policies.ondemand.Page;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills in the form as its users would. */
final class Visitors {
  private static final int MOST_DRAWS = 1000;

  private final Portal portal;
  private final Form form;
  private final Tree setting;
  private final Map<String, Popularity> choices = new HashMap<>();

  Visitors(Portal portal, Notes notes) {
    this.portal = portal;
    this.form = portal.form();
    this.setting = portal.spec().tree().get("choices");
    for (Tree given : portal.spec().choices().values()) {
      choices.put(given.name(), new Popularity(FieldTest.named(given, form), given, notes));
    }
    List<String> even =
        form.fields().stream()
            .filter(field -> isPicked(field) || field.kind() == Field.Kind.NUMBER)
            .map(Field::name)
            .filter(name -> portal.bears(name) && !choices.containsKey(name))
            .toList();
    if (!even.isEmpty()) {
      notes.assume(
          "'choices' says nothing of %s, so every value that the form allows there is as likely."
              .formatted(String.join(", ", even)));
    }
  }

  private static boolean isPicked(Field field) {
    return field.kind() == Field.Kind.SELECT || field.kind() == Field.Kind.RADIO;
  }

  /** A legal request. Each field has its own draw, so changing one leaves the others alone. */
  Page draw(long seed) {
    String problem = "";
    for (int attempt = 0; attempt < MOST_DRAWS; attempt++) {
      long own = Draws.bits(seed, "attempt", attempt);
      Map<String, String> values = new HashMap<>();
      Optional<String> unmet = pickOptions(own, values);
      Page options = form.fill(values);
      values.putAll(options.values());
      for (Field number : form.fields(Field.Kind.NUMBER)) {
        if (!isLeftAlone(number, options)) {
          pick(number, options, own).ifPresent(value -> values.put(number.name(), value));
        }
      }
      Page page = form.with(values);
      problem = unmet.or(page::refusal).orElse("");
      if (problem.isEmpty()) {
        return page;
      }
    }
    throw setting.error(
        "1,000 draws gave no legal request (in the last, " + problem + "); change the choices");
  }

  /** Fills in all but the numbers, and tells if some field offered nothing that users pick. */
  private Optional<String> pickOptions(long seed, Map<String, String> values) {
    List<Field> fields = form.fields().stream().filter(f -> f.kind() != Field.Kind.NUMBER).toList();
    for (Field field : fields) {
      Optional<String> value =
          field.kind() == Field.Kind.CONSTANT
              ? Optional.of(field.value())
              : pick(field, form.with(values), seed);
      value.ifPresent(picked -> values.put(field.name(), picked));
    }
    Page page = form.with(values);
    Optional<String> unmet = Optional.empty();
    for (Field field : fields) {
      if (isLeftAlone(field, page)) {
        values.remove(field.name());
      } else if (choices.containsKey(field.name()) && !values.containsKey(field.name())) {
        unmet = Optional.of(field.name() + " offered none of its choices");
      }
    }
    return unmet;
  }

  /** Nobody changes a field that they cannot see, or one that was set unless 'choices' says so. */
  private boolean isLeftAlone(Field field, Page page) {
    return page.isHidden(field)
        || (page.preset(field).isPresent() && !choices.containsKey(field.name()));
  }

  private Optional<String> pick(Field field, Page page, long seed) {
    double draw = Draws.uniform(seed, field.name(), 0);
    Popularity popularity = choices.get(field.name());
    if (popularity != null) {
      return popularity.draw(page, draw, Draws.uniform(seed, field.name(), 1));
    }
    if (field.kind() == Field.Kind.NUMBER) {
      return Optional.of(anyNumber(field, page.bounds(field), draw));
    }
    if (isPicked(field)) {
      List<String> offered = page.offered(field);
      return offered.stream().skip((long) (draw * offered.size())).findFirst();
    }
    // An account or a folder, say, which users must type but which changes nothing here.
    boolean typed = field.required() && field.value().isEmpty() && !field.hasOptions();
    return typed && !portal.bears(field.name()) ? Optional.of("any") : Optional.empty();
  }

  private String anyNumber(Field field, Bounds bounds, double draw) {
    BigDecimal max = bounds.max();
    if (max == null) {
      throw setting.error(
          "the form gives %s no max; say what users pick, as in 'choices: {%s: {min: 1, max: 8}}'"
              .formatted(field.name(), field.name()));
    }
    BigDecimal min =
        bounds.min() != null ? bounds.min() : Bounds.number(field.value()).orElse(BigDecimal.ZERO);
    double step = field.step() == null ? 0 : field.step().doubleValue();
    double wish = min.doubleValue() - step / 2 + draw * (max.subtract(min).doubleValue() + step);
    return Bounds.text(field.nearest(Popularity.rounded(wish), bounds));
  }
}

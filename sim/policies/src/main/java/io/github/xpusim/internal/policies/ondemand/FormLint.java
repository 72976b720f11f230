package io.github.xpusim.internal.policies.ondemand;

import io.github.xpusim.internal.policies.ondemand.Directive.Condition;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the mistakes that a form shows on its own. */
public final class FormLint {
  private static final Pattern TIME =
      Pattern.compile("(?i)(.*_)?(hours?|days|minutes|(wall_?|run_?)?time(_?limit)?)(_.*)?");

  private final Form form;
  private final Findings findings = new Findings();

  private FormLint(Form form) {
    this.form = form;
  }

  /** Gives each finding as a warning. */
  public static void check(Form form, Notes notes) {
    form.slips().forEach(notes::warn);
    FormLint lint = new FormLint(form);
    form.directives().forEach(lint::checkNames);
    List<Page> pages = List.of();
    try {
      lint.checkFields();
      pages = Combinations.legal(form, List.of());
    } catch (InputException e) {
      notes.warn(e.getMessage() + ", so some checks were left out.");
    }
    new BrowserLint(form, pages, lint.findings).check();
    new TextLint(form, pages, lint.findings).check();
    lint.findings.report(notes);
  }

  private void checkNames(Directive directive) {
    Tree key = directive.source();
    Condition when = directive.when();
    if (when != null) {
      Field field = form.field(when.field());
      boolean fixed = field.kind() == Field.Kind.CONSTANT;
      List<String> values = fixed ? List.of(field.value()) : field.values();
      if ((fixed || field.hasOptions())
          && values.stream().noneMatch(value -> when.holdsFor(value) || Glob.isPattern(value))) {
        findings.add(
            key.location(),
            "'%s' names the value '%s', which %s lacks"
                .formatted(key.name(), when.slug(), field.name()));
      }
    }
    if (directive.isBound() && form.field(directive.target()).kind() != Field.Kind.NUMBER) {
      findings.add(key.location(), "'" + key.name() + "' bounds a field that is not a number");
    }
  }

  private void checkFields() {
    for (Field field : form.fields()) {
      List<Page> pages = Combinations.around(form, field);
      if (field.hasOptions()) {
        checkOptions(field, pages);
      }
      for (Page page : pages) {
        if (field.kind() == Field.Kind.NUMBER && page.forced(field).isEmpty()) {
          checkNumber(field, page);
        }
        checkEffects(field, page);
      }
    }
  }

  private void checkOptions(Field field, List<Page> pages) {
    if (field.kind() != Field.Kind.CHECK_BOX
        && !field.value().isEmpty()
        && !field.values().contains(field.value())) {
      findings.add(
          field.settings().get("value").location(),
          "the default of %s, '%s', is not among its options, so the first is taken"
              .formatted(field.name(), field.value()));
    }
    for (Option option : field.options()) {
      if (!pages.isEmpty() && pages.stream().noneMatch(page -> page.offers(option))) {
        findings.add(
            option.location(),
            "the option '%s' of %s is never offered".formatted(option.label(), field.name()));
      }
    }
    for (Page page : pages) {
      if (page.forced(field).isEmpty() && page.offered(field).isEmpty()) {
        findings.add(field.location(), field.name() + " has nothing to offer", page.context(field));
      }
    }
  }

  private void checkNumber(Field field, Page page) {
    Bounds bounds = page.bounds(field);
    if (bounds.isEmpty()) {
      findings.add(
          field.location(),
          "the min of " + field.name() + " is above its max",
          bounds.describe() + page.context(field));
    } else if (page.preset(field).isEmpty()
        && !field.value().isEmpty()
        && Bounds.number(field.value()).filter(bounds::contains).isEmpty()) {
      findings.add(
          field.settings().get("value").location(),
          "the default of %s, %s, is out of bounds".formatted(field.name(), field.value()),
          bounds.describe() + page.context(field));
    }
    if (bounds.max() == null && TIME.matcher(field.name()).matches()) {
      findings.add(
          field.location(),
          field.name()
              + " has no upper bound, so a user can ask for more time than the scheduler allows",
          page.context(field));
    }
  }

  private void checkEffects(Field field, Page page) {
    Optional<String> preset = page.preset(field);
    boolean hidden = page.acting(Directive.Kind.HIDE, field).stream().anyMatch(d -> d.says(true));
    if (hidden && preset.isEmpty()) {
      findings.add(
          field.location(),
          "%s is hidden but not set, so it is still submitted with the value that it had; add 'data-set-%s'"
              .formatted(field.name(), Directive.slug(field.name())),
          page.describe(hiders(field)));
    }
    if (preset.isPresent() && !page.isHidden(field)) {
      Map<String, String> values = new HashMap<>(page.values());
      values.put(field.name(), preset.get());
      form.with(values)
          .refusal(field)
          .ifPresent(
              why ->
                  findings.add(
                      field.location(), field.name() + " is set to a value that it lacks", why));
    }
  }

  private List<String> hiders(Field field) {
    return form.steering().stream()
        .filter(other -> other.directives().anyMatch(d -> d.is(Directive.Kind.HIDE, field)))
        .map(Field::name)
        .toList();
  }
}

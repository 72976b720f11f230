package io.github.xpusim.internal.tools.init;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.ondemand.FormFiles;
import io.github.xpusim.internal.formats.trace.SeveralFiles;
import io.github.xpusim.internal.formats.trace.TraceFormats;
import io.github.xpusim.internal.policies.ondemand.BuiltIn;
import io.github.xpusim.internal.policies.ondemand.Field;
import io.github.xpusim.internal.policies.ondemand.Form;
import io.github.xpusim.internal.tools.validate.FileKind;
import io.github.xpusim.model.Node;
import io.github.xpusim.spi.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The traces and forms of a new scenario, as the items of its {@code workload}.
 *
 * @param isPacking whether the jobs have no times, and so can only be packed
 */
record Sources(Section items, Needs needs, boolean isPacking) {
  private static final int HEADER_WITHIN = 20;
  private static final Pattern CORES = Pattern.compile("(?i).*(core|cpu|ppn).*");
  private static final Pattern CARDS = Pattern.compile("(?i).*gpu.*");

  /** Empty if there are none. */
  static Optional<Sources> of(Given given, List<Node> nodes) {
    Section items = new Section();
    Set<Path> forms = new LinkedHashSet<>(given.all(FileKind.FORM));
    List<Sources> each = new ArrayList<>();
    for (Path trace : traces(given)) {
      Section item =
          new Section().add("  - trace: %s", given.name(trace)).add(given.settingsOf(trace));
      given.all(FileKind.FORM).stream()
          .filter(form -> recordsRequests(given, trace, form))
          .findFirst()
          .ifPresent(
              form -> {
                forms.remove(form);
                addForm(given, form, item);
              });
      each.add(readable(given, item, nodes));
    }
    for (Path form : forms) {
      Section item =
          sessions(given, form, nodes.isEmpty() ? 100 : Math.min(2000, 5 * nodes.size()));
      each.add(new Sources(item, given.drafts().needs(item, nodes), false));
    }
    if (each.size() < 2) {
      return each.stream().findFirst();
    }
    each.forEach(source -> items.add(source.items));
    return Optional.of(new Sources(items, given.drafts().needs(items, nodes), false));
  }

  /** A trace of several tables is named by one of them, and finds the others beside it. */
  private static List<Path> traces(Given given) {
    List<Path> all = given.all(FileKind.TRACE);
    Set<Path> companions = new HashSet<>();
    for (Path file : all) {
      if (all.size() > 1 && TraceFormats.detect(given.files, file) instanceof SeveralFiles) {
        companions.addAll(given.companions(file));
      }
    }
    return all.stream()
        .filter(file -> !companions.contains(file.toAbsolutePath().normalize()))
        .toList();
  }

  /** The trace as it is; or else as a list of tasks without arrivals; or without any times. */
  private static Sources readable(Given given, Section item, List<Node> nodes) {
    try {
      return new Sources(item, given.drafts().needs(item, nodes), false);
    } catch (InputException fault) {
      if (Stream.of("arrivals", "rewrite").noneMatch(fault.getMessage()::contains)) {
        throw fault;
      }
      Section atOnce =
          new Section()
              .add(item)
              .guess(
                  4,
                  "The trace does not say when its jobs arrive, so they all do at once. For a stream, write {rate: 40/h}.")
              .add("    arrivals: {at: 0}");
      try {
        return new Sources(atOnce, given.drafts().needs(atOnce, nodes), false);
      } catch (InputException other) {
        if (!other.getMessage().contains("rewrite")) {
          throw other;
        }
        Section packed =
            new Section()
                .add(item)
                .guess(
                    4,
                    "The trace has no times, so its jobs are packed until they ask for 130% of the cards.")
                .add("    fill: 130%%");
        return new Sources(packed, given.drafts().needs(packed, nodes), true);
      }
    }
  }

  /** Whether the trace has a column for some field of the form. */
  private static boolean recordsRequests(Given given, Path trace, Path form) {
    String head =
        given.files.start(trace).lines().limit(HEADER_WITHIN).collect(Collectors.joining("\n"));
    return read(given, form).fields().stream()
        .anyMatch(
            field ->
                Pattern.compile("(?m)(^|[,;\t\"])" + Pattern.quote(field.name()) + "([,;\t\"]|$)")
                    .matcher(head)
                    .find());
  }

  private static Form read(Given given, Path file) {
    return Form.of(FormFiles.load(given.files, file, new NoteBook()), List.of());
  }

  private static void addForm(Given given, Path file, Section item) {
    item.add("    ondemand:").add("      form: %s", given.name(file));
    addRules(read(given, file), item);
  }

  private static Section sessions(Given given, Path file, int users) {
    Form form = read(given, file);
    Section item =
        new Section()
            .add("  - ondemand:")
            .add("      form: %s", given.name(file))
            .guess(6, "A form holds no arrivals, run times or popularity, so these are made up.")
            .add(
                "      span: 1w\n      users: %d\n      jobs_per_user_per_day: 1\n      rhythm: office",
                users)
            .add("      session: {duration: {median: 2h, p95: 8h}}");
    List<String> choices = new ArrayList<>();
    for (Field field : form.fields()) {
      String choice = choice(field);
      if (!choice.isEmpty()) {
        choices.add("        " + Section.quoted(field.name()) + ": " + choice);
      }
    }
    if (!choices.isEmpty()) {
      item.add("      choices:\n%s", String.join("\n", choices));
    }
    addRules(form, item);
    return item;
  }

  /**
   * What users are taken to type; a number beyond the form's bounds becomes the nearest legal one.
   */
  private static String choice(Field field) {
    if (field.kind() != Field.Kind.NUMBER) {
      boolean typed = field.kind() == Field.Kind.TEXT || field.kind() == Field.Kind.OPEN;
      return typed && field.required() && field.value().isEmpty() ? "any" : "";
    }
    if (CORES.matcher(field.name()).matches() || field.name().equals(BuiltIn.HOURS)) {
      return "{median: 4, p95: 12, max: 24}";
    }
    return "{min: 1, max: 1}";
  }

  private static void addRules(Form form, Section item) {
    item.guess(
            6,
            "What the form's fields ask for is guessed from their names. Write here what your submit.yml.erb says.")
        .add("      resources:")
        .add("        - set: {cpu: %s}", Section.quoted(number(form, CORES).orElse("1")));
    number(form, CARDS)
        .ifPresentOrElse(
            count -> item.add("        - set: {devices: %s}", Section.quoted(count)),
            () ->
                form.fields(Field.Kind.SELECT).stream()
                    .filter(
                        field -> field.values().stream().anyMatch(value -> value.contains("gpu")))
                    .forEach(
                        field ->
                            item.add(
                                "        - {where: {%s: \"*gpu*\"}, set: {devices: 1}}",
                                Section.quoted(field.name()))));
  }

  private static Optional<String> number(Form form, Pattern name) {
    return form.fields(Field.Kind.NUMBER).stream()
        .map(Field::name)
        .filter(name.asMatchPredicate())
        .findFirst()
        .map(found -> "${" + found + "}");
  }
}

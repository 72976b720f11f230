package io.github.xpusim.internal.tools.init;

import static io.github.xpusim.internal.tools.init.ScenarioSection.quoted;

import io.github.xpusim.internal.core.text.NoteCollector;
import io.github.xpusim.internal.formats.ondemand.FormFiles;
import io.github.xpusim.internal.policies.ondemand.BuiltInField;
import io.github.xpusim.internal.policies.ondemand.Form;
import io.github.xpusim.internal.policies.ondemand.FormField;
import io.github.xpusim.internal.policies.ondemand.FormField.FieldKind;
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
import java.util.stream.Stream;

/**
 * The traces and forms of a new scenario, as the items of its {@code workload}.
 *
 * @param isPacking whether the jobs have no times, and so can only be packed
 */
record WorkloadSection(ScenarioSection items, WorkloadNeeds needs, boolean isPacking) {
  private static final int HEADER_WITHIN = 20;
  private static final Pattern CORES = Pattern.compile("(?i).*(core|cpu|ppn).*");
  private static final Pattern CARDS = Pattern.compile("(?i).*gpu.*");

  /** Empty if there are none. */
  static Optional<WorkloadSection> of(UserFiles files, List<Node> nodes) {
    ScenarioSection items = new ScenarioSection();
    Set<Path> forms = new LinkedHashSet<>(files.all(FileKind.FORM));
    List<WorkloadSection> each = new ArrayList<>();
    for (Path trace : traces(files)) {
      ScenarioSection item =
          new ScenarioSection()
              .add("  - trace: %s", files.name(trace))
              .add(files.settingsOf(trace));
      files.all(FileKind.FORM).stream()
          .filter(form -> recordsRequests(files, trace, form))
          .findFirst()
          .ifPresent(
              form -> {
                forms.remove(form);
                addForm(files, form, item);
              });
      each.add(readable(files, item, nodes));
    }
    for (Path form : forms) {
      ScenarioSection item =
          sessions(files, form, nodes.isEmpty() ? 100 : Math.min(2000, 5 * nodes.size()));
      each.add(new WorkloadSection(item, files.drafts().needs(item, nodes), false));
    }
    if (each.size() < 2) {
      return each.stream().findFirst();
    }
    each.forEach(source -> items.add(source.items));
    return Optional.of(new WorkloadSection(items, files.drafts().needs(items, nodes), false));
  }

  /** A trace of several tables is named by one of them, and finds the others beside it. */
  private static List<Path> traces(UserFiles files) {
    List<Path> all = files.all(FileKind.TRACE);
    Set<Path> companions = new HashSet<>();
    for (Path file : all) {
      files
          .format(file)
          .companions(file)
          .forEach(one -> companions.add(one.toAbsolutePath().normalize()));
    }
    return all.stream()
        .filter(file -> !companions.contains(file.toAbsolutePath().normalize()))
        .toList();
  }

  /** The trace as it is; or else as a list of tasks without arrivals; or without any times. */
  private static WorkloadSection readable(UserFiles files, ScenarioSection item, List<Node> nodes) {
    try {
      return new WorkloadSection(item, files.drafts().needs(item, nodes), false);
    } catch (InputException fault) {
      if (Stream.of("arrivals", "rewrite").noneMatch(fault.getMessage()::contains)) {
        throw fault;
      }
      ScenarioSection atOnce =
          new ScenarioSection()
              .add(item)
              .guess(
                  4,
                  "The trace does not say when its jobs arrive, so they all do at once. For a stream, write {rate: 40/h}.")
              .add("    arrivals: {at: 0}");
      try {
        return new WorkloadSection(atOnce, files.drafts().needs(atOnce, nodes), false);
      } catch (InputException other) {
        if (!other.getMessage().contains("rewrite")) {
          throw other;
        }
        ScenarioSection packed =
            new ScenarioSection()
                .add(item)
                .guess(
                    4,
                    "The trace has no times, so its jobs are packed until they ask for 130% of the cards.")
                .add("    fill: 130%%");
        return new WorkloadSection(packed, files.drafts().needs(packed, nodes), true);
      }
    }
  }

  /** Whether the trace has a column for some field of the form. */
  private static boolean recordsRequests(UserFiles files, Path trace, Path form) {
    String head = String.join("\n", files.files.firstLines(trace, line -> true, HEADER_WITHIN));
    return read(files, form).fields().stream()
        .anyMatch(
            field ->
                Pattern.compile("(?m)(^|[,;\t\"])" + Pattern.quote(field.name()) + "([,;\t\"]|$)")
                    .matcher(head)
                    .find());
  }

  private static Form read(UserFiles files, Path file) {
    return Form.of(FormFiles.load(files.files, file, new NoteCollector()), List.of());
  }

  private static void addForm(UserFiles files, Path file, ScenarioSection item) {
    item.add("    ondemand:").add("      form: %s", files.name(file));
    addRules(read(files, file), item);
  }

  private static ScenarioSection sessions(UserFiles files, Path file, int users) {
    Form form = read(files, file);
    ScenarioSection item =
        new ScenarioSection()
            .add("  - ondemand:")
            .add("      form: %s", files.name(file))
            .guess(6, "A form holds no arrivals, run times or popularity, so these are made up.")
            .add(
                "      span: 1w\n      users: %d\n      jobs_per_user_per_day: 1\n      rhythm: office",
                users)
            .add("      session: {duration: {median: 2h, p95: 8h}}");
    List<String> choices = new ArrayList<>();
    for (FormField field : form.fields()) {
      String choice = choice(field);
      if (!choice.isEmpty()) {
        choices.add("        " + quoted(field.name()) + ": " + choice);
      }
    }
    if (!choices.isEmpty()) {
      item.add("      choices:\n%s", String.join("\n", choices));
    }
    addRules(form, item);
    return item;
  }

  /** What users are assumed to type. A number out of bounds becomes the nearest legal one. */
  private static String choice(FormField field) {
    if (field.kind() != FieldKind.NUMBER) {
      boolean typed = field.kind() == FieldKind.TEXT || field.kind() == FieldKind.OPEN;
      return typed && field.required() && field.value().isEmpty() ? "any" : "";
    }
    if (CORES.matcher(field.name()).matches() || field.name().equals(BuiltInField.HOURS)) {
      return "{median: 4, p95: 12, max: 24}";
    }
    return "{min: 1, max: 1}";
  }

  private static void addRules(Form form, ScenarioSection item) {
    item.guess(
            6,
            "What the form's fields ask for is guessed from their names. Write here what your submit.yml.erb says.")
        .add("      resources:")
        .add("        - set: {cpu: %s}", quoted(number(form, CORES).orElse("1")));
    Optional<String> count = number(form, CARDS);
    if (count.isPresent()) {
      item.add("        - set: {devices: %s}", quoted(count.get()));
      return;
    }
    for (FormField field : form.fields(FieldKind.SELECT)) {
      if (field.values().stream().anyMatch(value -> value.contains("gpu"))) {
        item.add("        - {where: {%s: \"*gpu*\"}, set: {devices: 1}}", quoted(field.name()));
      }
    }
  }

  private static Optional<String> number(Form form, Pattern name) {
    return form.fields(FieldKind.NUMBER).stream()
        .map(FormField::name)
        .filter(name.asMatchPredicate())
        .findFirst()
        .map(found -> "${" + found + "}");
  }
}

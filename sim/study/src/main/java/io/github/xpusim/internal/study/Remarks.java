package io.github.xpusim.internal.study;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.scenario.Configuration;
import io.github.xpusim.internal.formats.scenario.Scenario;
import io.github.xpusim.internal.formats.settings.Key;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Gathers a study's notes, each once, with the policies that it is about. */
public final class Remarks {
  private static final int MOST_NAMED = 4;

  /** A configuration, as far as a remark names it. */
  record Subject(String policy, Map<String, String> point) {
    String pointLabel() {
      return Configuration.pointLabel(point);
    }

    String label() {
      return Configuration.label(policy, point);
    }

    Subject without(String path) {
      Map<String, String> rest = new LinkedHashMap<>(point);
      rest.remove(path);
      return new Subject(policy, rest);
    }
  }

  private final List<Subject> all;
  private final Map<String, Set<String>> valuesOfPath = new LinkedHashMap<>();
  private final long policyCount;
  private final Map<NoteBook.Note, SortedSet<Integer>> about = new LinkedHashMap<>();
  private final Map<String, NoteBook.Note> cautionNotes = new HashMap<>();

  Remarks(List<Subject> configurations) {
    this.all = configurations;
    this.policyCount = all.stream().map(Subject::policy).distinct().count();
    for (Subject subject : all) {
      subject.point.forEach(
          (path, value) ->
              valuesOfPath.computeIfAbsent(path, unused -> new HashSet<>()).add(value));
    }
  }

  public Remarks(Scenario scenario) {
    this(
        scenario.configurations().stream()
            .map(one -> new Subject(one.policy(), one.point()))
            .toList());
  }

  public void add(int configuration, List<NoteBook.Note> notes) {
    notes.forEach(
        note -> about.computeIfAbsent(note, unused -> new TreeSet<>()).add(configuration));
  }

  /** Each is told once, with the count of the first run that met it. */
  void addCautions(int configuration, String run, Map<String, Long> cautions) {
    cautions.forEach(
        (text, jobs) -> {
          NoteBook.Note note =
              cautionNotes.computeIfAbsent(
                  text,
                  unused ->
                      new NoteBook.Note(
                          NoteBook.Kind.WARNING,
                          text + " (" + Plurals.count(jobs, "job") + " in run " + run + ")"));
          add(configuration, List.of(note));
        });
  }

  /** Warnings first. */
  public List<Manifest.Remark> all() {
    return about.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().kind()))
        .map(
            entry ->
                new Manifest.Remark(
                    Key.word(entry.getKey().kind()),
                    entry.getKey().text(),
                    scope(entry.getValue())))
        .toList();
  }

  private String scope(SortedSet<Integer> indices) {
    if (indices.size() == all.size()) {
      return "";
    }
    List<Subject> subjects = indices.stream().map(all::get).toList();
    List<String> policies = subjects.stream().map(Subject::policy).distinct().toList();
    if (subjects.size() * policyCount == (long) all.size() * policies.size()) {
      return listed(policies);
    }
    List<Subject> chosen = withoutIdlePaths(subjects);
    List<String> points = chosen.stream().map(Subject::pointLabel).distinct().toList();
    if (policies.size() * points.size() > chosen.size()) {
      return listed(chosen.stream().map(Subject::label).toList());
    }
    return (policies.size() == policyCount ? "" : listed(policies) + " ") + "at " + listed(points);
  }

  /** Leaves out each swept path at all of whose values the remark holds alike. */
  private List<Subject> withoutIdlePaths(List<Subject> subjects) {
    List<Subject> kept = subjects;
    for (Map.Entry<String, Set<String>> path : valuesOfPath.entrySet()) {
      List<Subject> fewer =
          kept.stream().map(one -> one.without(path.getKey())).distinct().toList();
      kept = fewer.size() * path.getValue().size() == kept.size() ? fewer : kept;
    }
    return kept;
  }

  private static String listed(List<String> names) {
    return names.size() <= MOST_NAMED + 1
        ? String.join(names.stream().anyMatch(name -> name.contains(",")) ? "; " : ", ", names)
        : listed(names.subList(0, MOST_NAMED)) + " and " + (names.size() - MOST_NAMED) + " more";
  }
}

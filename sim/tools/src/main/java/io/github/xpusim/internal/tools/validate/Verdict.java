package io.github.xpusim.internal.tools.validate;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.formats.results.Manifest;
import io.github.xpusim.internal.formats.settings.Key;
import java.util.List;

/**
 * What a valid file was taken to be.
 *
 * @param kind a noun phrase, such as "a scenario"
 * @param facts what will be modelled, a line each
 */
public record Verdict(String kind, List<String> facts, List<Manifest.Remark> remarks) {

  static Verdict of(String kind, List<String> facts, NoteBook notes) {
    return new Verdict(
        kind,
        facts,
        notes.all().stream()
            .map(note -> new Manifest.Remark(Key.word(note.kind()), note.text(), ""))
            .toList());
  }
}

package io.github.xpusim.internal.report;

import java.util.List;

/** A part of the page: a heading, and blocks in order. */
record Section(String id, String title, List<Block> blocks) {

  /** Something on the page. Each kind is laid out by the template of its name. */
  sealed interface Block {}

  /** Says what the figures above it mean. */
  record Note(String text) implements Block {}

  /** Sentences that must not be missed; nothing is shown without any. */
  record Alert(List<String> items) implements Block {}

  /** A plain list. */
  record Items(List<String> items) implements Block {}

  /** A table with a policy in each row. */
  record Table(Grid grid) implements Block {}

  /** A table of anything else. */
  record Listing(List<Grid.Cell> header, List<List<Grid.Cell>> rows) implements Block {}

  /** Charts, side by side where there is room. */
  record Pictures(List<Plot> plots) implements Block {}

  /** Heat maps, likewise. */
  record Maps(List<Drawing> drawings) implements Block {}

  /** Blocks that are hidden until the reader opens them. */
  record Fold(String title, List<Block> blocks) implements Block {}
}

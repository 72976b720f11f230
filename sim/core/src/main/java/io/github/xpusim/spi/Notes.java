package io.github.xpusim.spi;

/** Takes what a user should be told. Each note is a whole sentence or a few; repeats count once. */
public interface Notes {
  /** Something that may make the results differ from what the user expects. */
  void warn(String text);

  /** Something that the input did not say and the model had to take for granted. */
  void assume(String text);

  /** How the input was understood: what is modelled, and what is left out. */
  void inform(String text);
}

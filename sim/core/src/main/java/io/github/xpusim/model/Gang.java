package io.github.xpusim.model;

/**
 * The copies of a job's request, which start together or not at all, on one model of card.
 *
 * @param distinctNodes whether no two may share a node, as under Slurm
 */
public record Gang(int replicas, boolean distinctNodes) {
  public static final Gang SINGLE = new Gang(1, false);

  public Gang {
    distinctNodes &= replicas > 1;
  }
}

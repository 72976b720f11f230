package io.github.xpusim.model;

/** What a job asks of a virtual machine that is started for it. Empty text means the default. */
public record Vm(String type, String arch, String network, long storageBytes) {
  public static final Vm ANY = new Vm("", "", "", 0);
}

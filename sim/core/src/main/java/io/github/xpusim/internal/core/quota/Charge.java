package io.github.xpusim.internal.core.quota;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a job counts against its queue's and its user's quotas while it runs. */
public final class Charge {
  public static final Charge NONE = new Charge(List.of(), new Amounts(0, 0, 0, 0));

  private final List<Allowance> allowances;
  private final long[] size;

  public Charge(List<Allowance> allowances, Amounts size) {
    this.allowances = allowances;
    this.size = size.toArray();
  }

  /** Books it with 1, and gives it back with -1. */
  public void add(int sign) {
    for (int i = 0; i < allowances.size(); i++) {
      allowances.get(i).add(size, sign);
    }
  }

  /** Whether the quotas let such a job start now. */
  public boolean isAdmitted() {
    for (int i = 0; i < allowances.size(); i++) {
      if (!allowances.get(i).admits(size, true)) {
        return false;
      }
    }
    return true;
  }

  /** Whether they would without a loan. */
  public boolean isWithinQuota() {
    return allowances.stream().allMatch(allowance -> allowance.admits(size, false));
  }

  public boolean reclaims() {
    return allowances.stream().anyMatch(allowance -> allowance.terms.reclaims());
  }

  /** Whether the running job with that charge holds quota that this one may take back. */
  public boolean reclaimsFrom(Charge running) {
    for (Allowance own : allowances) {
      for (Allowance other : running.allowances) {
        if (own.terms.reclaims()
            && other.cohort == own.cohort
            && other != own
            && other.hasBorrowed(running.size)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Why such a job could never start; null if it could. */
  public @Nullable String rejection() {
    for (Allowance allowance : allowances) {
      String resource = allowance.tooSmallIn(size);
      if (resource != null) {
        return "it alone exceeds the quota of %s for %s%s"
            .formatted(
                allowance.name,
                resource,
                allowance.terms.borrows() ? ", with all that could be borrowed" : "");
      }
    }
    return null;
  }

  /** The totals on which {@link #isAdmitted} depends. */
  public List<Account> reads() {
    return allowances.stream()
        .<Account>map(allowance -> allowance.terms.borrows() ? allowance.cohort : allowance)
        .toList();
  }

  /** Hands over the totals that {@link #add} changes. */
  public void forEachWritten(Consumer<Account> action) {
    for (int i = 0; i < allowances.size(); i++) {
      action.accept(allowances.get(i));
      action.accept(allowances.get(i).cohort);
    }
  }
}

package io.github.xpusim.internal.policies.cloudscheduler;

import io.github.xpusim.spi.Machine;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The VMs and the jobs of one class, but for the jobs that still wait for a VM. */
final class ClassBook {
  final JobClass jobClass;

  /** Its VMs that run a job. */
  final NavigableSet<Instance> busy = new TreeSet<>(Instance.OLDEST_FIRST);

  /** Its other VMs: booting, idle or broken. A pass need look at no others. */
  final NavigableSet<Instance> unused = new TreeSet<>(Instance.OLDEST_FIRST);

  /** Its idle jobs for which a VM has been started. */
  final NavigableSet<CloudJob> provided = new TreeSet<>(CloudJob.ORDER);

  ClassBook(JobClass jobClass) {
    this.jobClass = jobClass;
  }

  int vms() {
    return busy.size() + unused.size();
  }

  List<Instance> unused(Machine.State state) {
    return unused.isEmpty() ? List.of() : unused.stream().filter(vm -> vm.is(state)).toList();
  }
}

package io.github.xpusim.internal.core.engine.state;

import static io.github.xpusim.internal.core.testing.JobBuilder.job;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.model.Job;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class PendingGroupTest {
  private static final Comparator<PendingJob> ORDER =
      Comparator.comparingLong(PendingJob::sequence);

  @Test
  void itsHeadIsTheFirstJobHoweverJobsComeAndGo() {
    Random random = new Random(1);
    Job job = job(0, 1).build(0);
    for (int round = 0; round < 200; round++) {
      PendingGroup group = new PendingGroup(ORDER);
      TreeSet<PendingJob> plain = new TreeSet<>(ORDER);
      for (int step = 1; step < 30; step++) {
        boolean outOfTurn = random.nextInt(25) == 0;
        if (plain.isEmpty() || random.nextInt(5) < 3) {
          PendingJob pending = new PendingJob(job, outOfTurn ? -step : step, null);
          plain.add(pending);
          group.add(pending);
        } else {
          group.remove(outOfTurn ? plain.pollLast() : plain.pollFirst());
        }
        assertThat(group.head()).isSameAs(plain.isEmpty() ? null : plain.first());
      }
      assertThat(List.copyOf(group.jobs())).isEqualTo(List.copyOf(plain));
    }
  }
}

package io.github.xpusim.internal.policies.plain;

import static io.github.xpusim.internal.core.testing.Cards.T4;
import static io.github.xpusim.internal.core.testing.JobBuilder.job;
import static io.github.xpusim.internal.core.testing.NodeBuilder.nodes;
import static io.github.xpusim.internal.policies.BuiltIns.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.core.testing.FinishedRun;
import io.github.xpusim.spi.Ties;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Nodes in equal states share their remembered decisions, but not their places in the order. */
class FirstFitTest {
  @ParameterizedTest
  @EnumSource(Ties.class)
  void nodesFillInTheClustersOrderThoughAlikeOnesLieApart(Ties ties) {
    FinishedRun run =
        cluster(nodes("a", 2).cards(1, T4), nodes("b", 1).cards(2, T4), nodes("c", 2).cards(1, T4))
            .ties(ties)
            .run(IntStream.range(0, 6).mapToObj(i -> job(i, 100).cards(1)).toList());

    assertThat(run.nodes()).containsExactly("a-0", "a-1", "b-0", "b-0", "c-0", "c-1");
  }
}

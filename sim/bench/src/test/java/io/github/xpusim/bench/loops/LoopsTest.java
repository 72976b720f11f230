package io.github.xpusim.bench.loops;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.spi.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoopsTest {
  @Test
  void eachLoopDoesRealWork() throws IOException {
    Loops loops = new Loops();
    try {
      assertThat(
              Stream.generate(loops::hamiFit)
                  .limit(1200)
                  .map(fit -> fit instanceof Outcome.Granted<?>))
          .contains(true, false);
      assertThat(Stream.generate(loops::nodeSearch).limit(100).distinct())
          .doesNotContainNull()
          .hasSizeGreaterThan(1);
      assertThat(Stream.generate(loops::fragmentation).limit(1200))
          .anyMatch(parts -> parts.slivers() > 0);
      assertThat(loops.traceRow()).hasSize(Loops.JOBS);
      assertThat(Files.readAllLines(loops.jobsRow())).hasSize(Loops.JOBS + 1);
      assertThat(loops.formula().error()).isNull();
      assertThat(loops.formula().dedicated()).isPositive();
    } finally {
      loops.cleanUp();
    }
  }
}

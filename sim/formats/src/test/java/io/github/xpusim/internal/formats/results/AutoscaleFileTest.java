package io.github.xpusim.internal.formats.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.core.lifecycle.AutoscaleLog.AutoscaleEvaluation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutoscaleFileTest {
  @Test
  void numbersKeepTheirSignAndTextStaysText(@TempDir Path folder) throws IOException {
    try (AutoscaleFile file = new AutoscaleFile(folder)) {
      file.accept(new AutoscaleEvaluation(0, "batch", 25, 0, "", 3, 12_345_678_901L));
      file.accept(new AutoscaleEvaluation(1500, "=a", -1, 0, "no \"x\", sorry", 0, 0));
    }

    assertThat(Files.readAllLines(folder.resolve("autoscale.csv")))
        .containsExactly(
            "time_s,pool,target_dedicated,target_low_priority,error,nodes,waiting",
            "0,batch,25,0,,3,12345678901",
            "1.5,'=a,-1,0,\"no \"\"x\"\", sorry\",0,0");
  }
}

package io.github.xpusim.internal.formats.results;

import static io.github.xpusim.internal.core.testing.NodeBuilder.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.core.testing.Cards;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.model.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredClusterTest {
  @Test
  void cardsThatDifferFromTheirNeighboursReadBackAsTheyWere(@TempDir Path folder)
      throws IOException {
    List<Node> nodes = new ArrayList<>();
    nodes("mig", 2).cards(2, Cards.A100).mode("mig").addTo(nodes);
    nodes("plain", 1).cards(2, Cards.A100).addTo(nodes);
    nodes("cpu", 1).cpu(8).addTo(nodes);
    nodes("small", 1).cards(1, Cards.T4).addTo(nodes);
    nodes("again", 1).cards(1, Cards.A100).mode("mig").addTo(nodes);
    StoredCluster cluster = new StoredCluster(nodes, List.of(), StoredLifecycle.NONE);
    Path file = folder.resolve("cluster-1.jsonl.gz");

    cluster.write(file);

    assertThat(StoredCluster.read(new InputFiles(folder), file)).isEqualTo(cluster);
  }
}

package io.github.xpusim.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real Prometheus on loopback that holds a given history and scrapes nothing. */
record LocalPrometheus(Process process, String url) implements AutoCloseable {
  /** Loads an OpenMetrics file into a fresh store beside it, and waits until that is served. */
  static LocalPrometheus serving(Path history, String... flags)
      throws IOException, InterruptedException {
    Path data = Files.createTempDirectory(history.getParent(), "data");
    Path log = Files.createTempFile(history.getParent(), "prometheus", ".log");
    Process load =
        start(
            log,
            List.of(
                "promtool",
                "tsdb",
                "create-blocks-from",
                "openmetrics",
                "-q",
                "--max-block-duration=24h",
                history.toString(),
                data.toString()));
    assertThat(load.waitFor()).as(Files.readString(log)).isZero();
    String address = "127.0.0.1:" + freePort();
    List<String> command =
        new ArrayList<>(
            List.of(
                "prometheus",
                "--config.file=/dev/null",
                "--storage.tsdb.path=" + data,
                "--storage.tsdb.retention.time=100y",
                "--web.listen-address=" + address));
    command.addAll(List.of(flags));
    LocalPrometheus server = new LocalPrometheus(start(log, command), "http://" + address);
    for (int tries = 0; tries < 600 && server.process.isAlive(); tries++) {
      if (server.isReady()) {
        return server;
      }
      Thread.sleep(100);
    }
    server.close();
    throw new AssertionError("Prometheus did not start:\n" + Files.readString(log));
  }

  private static Process start(Path log, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private boolean isReady() throws InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/-/ready")).build();
    try {
      return HttpClient.newHttpClient()
              .send(request, HttpResponse.BodyHandlers.discarding())
              .statusCode()
          == 200;
    } catch (IOException e) {
      return false;
    }
  }

  /** What the server tells of itself, such as the status codes that it has answered with. */
  String ownMetrics() throws IOException {
    try (InputStream in = URI.create(url + "/metrics").toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}

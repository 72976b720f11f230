package io.github.xpusim.internal.formats.results;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.github.xpusim.internal.core.engine.setup.ExistingPod;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.Lifetime;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.PodSettings;
import io.github.xpusim.model.Submission;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SequenceWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/**
 * A cluster as a results folder keeps it: gzipped JSON Lines, with a line for each node in order,
 * then one for each pod that was running at the start, then one for the nodes' lifecycle. A card
 * has no model or registration if it is that of the card before it in the file.
 */
public record StoredCluster(List<Node> nodes, List<ExistingPod> residents, StoredLifecycle life) {
  static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .addMixIn(DeviceMemory.class, ByItsKey.class)
          .addModule(new SimpleModule().addSerializer(Device.class, new CardWriter()))
          .build();

  @JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
  @JsonSubTypes({
    @JsonSubTypes.Type(DeviceMemory.Bytes.class),
    @JsonSubTypes.Type(DeviceMemory.Fraction.class)
  })
  private interface ByItsKey {}

  private static final class LastCard {
    @Nullable Device card;
  }

  private static final class CardWriter extends ValueSerializer<Device> {
    @Override
    public void serialize(Device card, JsonGenerator json, SerializationContext context) {
      LastCard last = (LastCard) context.getAttribute(LastCard.class);
      json.writeStartObject()
          .writeStringProperty("id", card.id())
          .writeNumberProperty("numa", card.numa());
      if (last.card == null || !last.card.model().equals(card.model())) {
        context.defaultSerializeProperty("model", card.model(), json);
      }
      if (last.card == null || !last.card.registration().equals(card.registration())) {
        context.defaultSerializeProperty("registration", card.registration(), json);
      }
      json.writeEndObject();
      last.card = card;
    }
  }

  private record ClusterLine(
      @Nullable Node node, @Nullable ExistingPod pod, @Nullable StoredLifecycle life) {}

  public void write(Path file) throws IOException {
    try (OutputStream out = StoredInputs.gzip(file);
        SequenceWriter lines =
            JSON.writer()
                .withRootValueSeparator("\n")
                .withAttribute(LastCard.class, new LastCard())
                .writeValues(out)) {
      nodes.forEach(node -> lines.write(Map.of("node", node)));
      residents.forEach(pod -> lines.write(Map.of("pod", pod)));
      if (!life.equals(StoredLifecycle.NONE)) {
        lines.write(Map.of("life", life));
      }
    }
  }

  public static StoredCluster read(InputFiles files, Path file) {
    List<Node> nodes = new ArrayList<>();
    List<ExistingPod> existingPods = new ArrayList<>();
    StoredLifecycle life = StoredLifecycle.NONE;
    try (InputStream in = files.open(file);
        MappingIterator<JsonNode> lines = JSON.readerFor(JsonNode.class).readValues(in)) {
      ObjectNode lastCard = JSON.createObjectNode();
      while (lines.hasNextValue()) {
        JsonNode given = lines.nextValue();
        for (JsonNode card : given.at("/node/devices")) {
          if (card instanceof ObjectNode fields) {
            fields.setAll(lastCard.setAll(fields));
          }
        }
        ClusterLine line = JSON.treeToValue(completed(given), ClusterLine.class);
        Optional.ofNullable(line.node).ifPresent(nodes::add);
        Optional.ofNullable(line.pod).ifPresent(existingPods::add);
        life = Objects.requireNonNullElse(line.life, life);
      }
      return new StoredCluster(nodes, existingPods, life);
    } catch (IOException e) {
      throw InputFiles.unreadable(file, e);
    } catch (JacksonException e) {
      throw new InputException(
          new Location(file.toString(), 0), "is damaged; run the scenario again");
    }
  }

  /** Gives a line of the first release the fields that it lacks. */
  private static JsonNode completed(JsonNode line) {
    if (line.path("node") instanceof ObjectNode node) {
      node.withObjectProperty("resources");
      node.withArrayProperty("soft_taints");
      node.path("devices").forEach(card -> card.withArray("/registration/offers"));
    }
    if (line.at("/pod/job") instanceof ObjectNode job && !job.has("submission")) {
      job.set("submission", JSON.valueToTree(Submission.PLAIN));
    }
    if (line.at("/pod/job") instanceof ObjectNode job && !job.has("lifetime")) {
      job.set("lifetime", JSON.valueToTree(Lifetime.PLAIN));
    }
    if (line.at("/pod/job/request") instanceof ObjectNode request && !request.has("resources")) {
      request.putObject("resources");
      request.set("pod_settings", JSON.valueToTree(PodSettings.DEFAULT));
    }
    for (JsonNode cards : line.at("/pod/job/request/devices")) {
      if (cards instanceof ObjectNode part && !part.has("resource")) {
        part.put("resource", "");
      }
    }
    return line;
  }
}

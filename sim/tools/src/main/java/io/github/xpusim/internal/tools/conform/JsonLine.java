package io.github.xpusim.internal.tools.conform;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** One line of JSON. Numbers are read as their text, so that no score is rounded on the way. */
final class JsonLine {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private JsonLine() {}

  static Tree read(String line, Location at) {
    try (JsonParser parser = JSON.createParser(line)) {
      parser.nextToken();
      Tree tree = value(parser, at, "");
      if (!tree.isMapping() || parser.nextToken() != null) {
        throw new InputException(at, "expected one JSON object on each line");
      }
      return tree;
    } catch (JacksonException e) {
      throw new InputException(
          at, "not valid JSON: " + e.getOriginalMessage() + "; write each case on one line");
    }
  }

  static String write(@Nullable Object value) {
    return JSON.writeValueAsString(value);
  }

  private static Tree value(JsonParser parser, Location at, String name) {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Tree> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        parser.nextToken();
        entries.put(key, value(parser, at, key));
      }
      return Tree.mapping(at, name, entries);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Tree> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, at, name));
      }
      return Tree.list(at, name, items);
    }
    if (parser.hasToken(JsonToken.VALUE_STRING)) {
      return Tree.quoted(at, name, parser.getString());
    }
    return parser.currentToken() == null || parser.hasToken(JsonToken.VALUE_NULL)
        ? Tree.absent(at, name)
        : Tree.scalar(at, name, parser.getString());
  }
}

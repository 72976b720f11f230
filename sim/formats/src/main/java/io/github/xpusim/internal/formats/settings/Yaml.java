package io.github.xpusim.internal.formats.settings;

import io.github.xpusim.internal.core.text.InputLimit;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Reads YAML, and so JSON, into a {@link Tree}. It uses the parser under Jackson YAML directly,
 * because Jackson's own reader loses aliases, merges and line numbers.
 */
public final class Yaml {

  private static final Pattern NO_BREAK = Pattern.compile("(?m)^[ -]*+(?:[\\w./-]++:)?\u00A0");

  /** The parser copies what it holds at each refill, which is slow on a long value. */
  private static final int MOST_BUFFERED = 1 << 16;

  /** Where the parser's words go on to quote the text, which may be a credential. */
  private static final Pattern QUOTATION =
      Pattern.compile("(?s)(tag handle|hexadecimal numbers|in URI|escape sequence).*");

  private static final CoreSchema SCHEMA = new CoreSchema();

  private final LongFunction<Location> locations;

  private Yaml(LongFunction<Location> locations) {
    this.locations = locations;
  }

  /** The file's one document. Empty ones, as after a last {@code ---}, do not count. */
  public static Tree load(InputFiles files, Path file) {
    return load(files.text(file), file);
  }

  /** The same, with this text in place of the file's. */
  public static Tree load(String text, Path file) {
    List<Tree> documents = loadAll(text, file).stream().filter(tree -> !tree.isAbsent()).toList();
    if (documents.size() > 1) {
      throw new InputException(
          documents.get(1).location(),
          "a second document starts here, and only one is read; remove the '---' above it");
    }
    return documents.isEmpty()
        ? Tree.absent(new Location(file.toString(), 1), "")
        : documents.get(0);
  }

  /** Each of the file's documents; an empty one is absent. */
  public static List<Tree> loadAll(InputFiles files, Path file) {
    return loadAll(files.text(file), file);
  }

  private static List<Tree> loadAll(String text, Path file) {
    Yaml yaml = new Yaml(line -> new Location(file.toString(), line));
    try {
      Iterator<Node> roots = yaml.composer(text);
      List<Tree> documents = new ArrayList<>();
      while (yaml.parsing(roots::hasNext)) {
        documents.add(yaml.read(() -> Optional.of(roots.next()), ""));
      }
      return documents;
    } catch (InputException e) {
      throw noBreakSpace(text, file).orElse(e);
    }
  }

  /**
   * Text from a web page has spaces that YAML takes for letters, so it fails on some later line.
   */
  private static Optional<InputException> noBreakSpace(String text, Path file) {
    return NO_BREAK
        .matcher(text)
        .results()
        .findFirst()
        .map(
            found ->
                new InputException(
                    new Location(file.toString(), text.substring(0, found.end()).lines().count()),
                    "not valid YAML: this line has a no-break space, as text copied from a page may; type an ordinary one in its place"));
  }

  /** A document given as text, with lines counted as if it were the named file. */
  public static Tree parse(String text, String file) {
    Yaml yaml = new Yaml(line -> new Location(file, line));
    return yaml.read(yaml.composer(text)::getSingleNode, "");
  }

  /** The document that a value holds as text, as a Helm value may. Its block starts a line down. */
  static Tree embedded(Tree value) {
    Location at = value.location();
    boolean block = at.line() > 0 && value.text().contains("\n");
    Yaml yaml = new Yaml(line -> block ? new Location(at.file(), at.line() + line) : at);
    return yaml.read(yaml.composer(value.text())::getSingleNode, value.name());
  }

  /**
   * A value that stands in no file, such as a default or that of a command-line option. Most are
   * empty or one word, and a parser is costly to set up.
   */
  public static Tree value(String text, Location location, String name) {
    if (text.isEmpty()) {
      return Tree.absent(location, name);
    }
    if (isWord(text)) {
      return Tree.scalar(location, name, text);
    }
    Yaml yaml = new Yaml(line -> location);
    return yaml.read(yaml.composer(text)::getSingleNode, name);
  }

  private static boolean isWord(String text) {
    return text.chars().allMatch(c -> c < 0x80 && Character.isLetterOrDigit(c))
        && !text.equalsIgnoreCase("null");
  }

  /** The parser's own limits give way to ours. */
  private Composer composer(String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(SCHEMA)
            .setCodePointLimit(Integer.MAX_VALUE)
            .setMaxAliasesForCollections(Integer.MAX_VALUE)
            .setBufferSize(Math.min(text.length() + 2, MOST_BUFFERED))
            .build();
    return new Composer(
        settings,
        new BoundedEvents(
            new ParserImpl(settings, new StreamReader(settings, text)), this::locate));
  }

  private Tree read(Supplier<Optional<Node>> parser, String name) {
    return parsing(parser)
        .map(root -> convert(root, locate(root.getStartMark()), name, 0))
        .orElseGet(() -> Tree.absent(locations.apply(1), name));
  }

  private <T> T parsing(Supplier<T> step) {
    try {
      return step.get();
    } catch (MarkedYamlEngineException e) {
      // The exception's own message quotes the line, which may hold a credential.
      String context =
          e.getContextMark().isPresent() && e.getContext() != null
              ? " (" + e.getContext() + " that starts at " + locate(e.getContextMark()) + ")"
              : "";
      throw new InputException(
          locate(e.getProblemMark()),
          "not valid YAML: "
              + QUOTATION.matcher(e.getProblem()).replaceFirst("$1")
              + context
              + "; check the indentation, brackets and quotes");
    } catch (YamlEngineException e) {

      throw new InputException(locations.apply(0), "cannot be read as YAML: " + e.getMessage());
    }
  }

  private Tree convert(Node node, Location at, String name, int depth) {
    if (depth > InputLimit.NESTING.get()) {
      throw InputLimit.NESTING.passed(at);
    }
    if (node instanceof MappingNode mapping) {
      return Tree.mapping(at, name, entries(mapping, depth));
    }
    if (node instanceof SequenceNode sequence) {
      List<Tree> items = new ArrayList<>();
      for (Node item : sequence.getValue()) {
        items.add(convert(item, locate(item.getStartMark()), name, depth + 1));
      }
      return Tree.list(at, name, items);
    }
    return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
        ? scalar.isPlain()
            ? Tree.scalar(at, name, scalar.getValue())
            : Tree.quoted(at, name, scalar.getValue())
        : Tree.absent(at, name);
  }

  private Map<String, Tree> entries(MappingNode mapping, int depth) {
    Map<String, Tree> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      Location at = locate(entry.getKeyNode().getStartMark());
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw new InputException(at, "a key must be plain text; put it in quotes");
      }
      Tree earlier =
          entries.put(key.getValue(), convert(entry.getValueNode(), at, key.getValue(), depth + 1));
      if (earlier != null) {
        throw new InputException(
            at,
            "the key '"
                + key.getValue()
                + "' is also at "
                + earlier.location()
                + "; keep one of them");
      }
    }
    return entries;
  }

  private Location locate(Optional<Mark> mark) {
    return locations.apply(mark.map(known -> known.getLine() + 1).orElse(0));
  }
}

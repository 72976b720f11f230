package io.github.xpusim.internal.formats.io;

import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.AutoscalerType;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.QueueType;
import io.github.xpusim.spi.TraceFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.stream.Collectors;

/**
 * A user's jars of extensions. While it is open, it is the context class loader of the thread that
 * opened it, and so of the threads which that one starts.
 */
public final class Plugins extends URLClassLoader {
  private static final String SUFFIX = ".jar";

  private final List<Path> jars;
  private final ClassLoader outer = Thread.currentThread().getContextClassLoader();

  private Plugins(List<Path> jars) {
    super(jars.stream().map(Plugins::url).toArray(URL[]::new), Plugins.class.getClassLoader());
    this.jars = jars;
  }

  /**
   * Makes the jars' extensions known until it is closed.
   *
   * @throws InputException if a file is not a jar, or an extension is unusable or takes another's
   *     name
   */
  public static Plugins open(List<Path> jars) throws IOException {
    jars.forEach(Plugins::checkFile);
    Plugins plugins = new Plugins(List.copyOf(jars));
    try {
      plugins.checkServices();
    } catch (InputException e) {
      plugins.close();
      throw e;
    }
    Thread.currentThread().setContextClassLoader(plugins);
    return plugins;
  }

  /** The jars that are open, as the user named them. */
  public static List<Path> jars() {
    return loader() instanceof Plugins open ? open.jars : List.of();
  }

  /** The providers of a service: those beside xpusim's own classes, then the open plugins'. */
  public static <S> ServiceLoader<S> find(Class<S> service) {
    return ServiceLoader.load(service, loader());
  }

  /** Whether a file of this name, among a study's inputs, is a plugin. */
  public static boolean isJar(String file) {
    return file.endsWith(SUFFIX);
  }

  private static ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader() instanceof Plugins open
        ? open
        : Plugins.class.getClassLoader();
  }

  public static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void checkFile(Path jar) {
    if (!Files.exists(jar)) {
      throw fault(List.of(jar), "no such file; check the path");
    }
    if (!isJar(jar.toString())) {
      throw fault(List.of(jar), "name a file that ends in " + SUFFIX);
    }
    try {
      new JarFile(jar.toFile()).close();
    } catch (IOException e) {
      throw fault(List.of(jar), "cannot be read as a jar (" + e.getMessage() + "); build it again");
    }
  }

  private void checkServices() {
    int added;
    try {
      added =
          count(AllocatorType.class, type -> type.name())
              + count(QueueType.class, type -> type.name())
              + count(AutoscalerType.class, type -> type.name())
              + count(TraceFormat.class, TraceFormat::name);
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw fault(
          jars,
          "an extension cannot be loaded ("
              + e.getMessage()
              + cause
              + "); it must be a public class with a public constructor without arguments, built with --release 17 against this xpusim, and each library that it uses needs a --plugin too");
    }
    if (added == 0) {
      throw fault(
          jars,
          "has no extension; name its class in a file of the jar such as META-INF/services/"
              + AllocatorType.class.getName());
    }
  }

  /** How many providers of the service these jars add. */
  private <S> int count(Class<S> service, Function<S, String> nameOf) {
    Set<String> names = new HashSet<>();
    int added = 0;
    for (S provider : ServiceLoader.load(service, this)) {
      String name = nameOf.apply(provider);
      if (!names.add(name)) {
        throw fault(
            jars,
            "the name '"
                + name
                + "' of "
                + provider.getClass().getName()
                + " is taken; give it another");
      }
      added += equals(provider.getClass().getClassLoader()) ? 1 : 0;
    }
    return added;
  }

  private static InputException fault(List<Path> jars, String problem) {
    String given = jars.stream().map(jar -> "--plugin " + jar).collect(Collectors.joining(" "));
    return new InputException(new Location(given, 0), problem);
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(outer);
    super.close();
  }
}

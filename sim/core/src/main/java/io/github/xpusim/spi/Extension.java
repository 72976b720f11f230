package io.github.xpusim.spi;

/**
 * Makes a policy from its settings. Implementations are found through {@link
 * java.util.ServiceLoader}, as {@link AllocatorType}, {@link QueueType} or {@link AutoscalerType},
 * so each is a public class with a public constructor without parameters.
 *
 * @param <S> a record whose components, marked with {@link Setting}, are the scenario's keys
 * @param <P> the policy
 */
public interface Extension<S extends Record, P> {
  /** The value of {@code type} in a scenario. */
  String name();

  /** One sentence for {@code xpusim list}. */
  String summary();

  /** {@link NoSettings} if it has none. */
  Class<S> settings();

  /**
   * Makes the policy.
   *
   * @param notes takes what the user should know of how the settings were understood
   * @throws InputException if the settings cannot be used
   */
  P create(S settings, Notes notes);
}

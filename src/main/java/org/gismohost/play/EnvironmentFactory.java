package org.gismohost.play;

import java.util.OptionalLong;

/**
 * Offers a game to {@code gismo play --module}. The module holds one public class that implements
 * this and has a public constructor without arguments. Several threads may call it at once.
 */
@FunctionalInterface
public interface EnvironmentFactory {
  /**
   * A new environment, which need not be reset yet.
   *
   * @param seed empty if the user named none
   */
  Environment create(OptionalLong seed);
}

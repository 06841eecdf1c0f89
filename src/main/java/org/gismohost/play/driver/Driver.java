package org.gismohost.play.driver;

import java.util.concurrent.CompletableFuture;
import org.gismohost.play.Registry;

/** Chooses actions, usually by asking a model. {@link Provider#createDriver} makes one. */
public interface Driver extends Registry.Entry {
  /** Decides one step. The built-in drivers fail with a {@link DriverException}. */
  CompletableFuture<Decision> act(DriverContext context);

  /** Fails any running {@link #act} and forgets the episode. */
  default void reset() {}

  /**
   * Stops any running {@link #act}. The driver stays usable.
   *
   * @param prompt what to tell the agent, for a driver that can resume; may be empty
   */
  default Interruption interrupt(String prompt) {
    return Interruption.UNSUPPORTED;
  }
}

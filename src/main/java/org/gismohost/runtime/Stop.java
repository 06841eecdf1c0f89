package org.gismohost.runtime;

/** Unwinds a strategy. Catching it is no use, since the next checkpoint throws it again. */
final class Stop extends Error {
  Stop() {
    super("The host stopped this strategy", null, false, false);
  }
}

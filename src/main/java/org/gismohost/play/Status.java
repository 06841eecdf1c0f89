package org.gismohost.play;

/** How a game stands. */
public enum Status {
  PLAYING,
  WON,
  FAILED
}

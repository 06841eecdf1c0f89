package org.gismohost.play;

/** Why an episode ended. */
public enum TerminationReason {
  WON,
  FAILED,
  STEP_LIMIT
}

package org.gismohost.play;

/** A finished episode. */
public record Episode(Turn finalTurn, Transcript<?> transcript) {}

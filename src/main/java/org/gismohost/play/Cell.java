package org.gismohost.play;

/** A square of the grid. Its JSON is {@code [x, y]}. */
public record Cell(int x, int y) {}

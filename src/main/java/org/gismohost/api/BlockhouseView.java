package org.gismohost.api;

/**
 * A side's base. The side that loses its blockhouse loses the match.
 *
 * @param side 0 or 1; it is yours if it equals the side of your tanks
 * @param x its cell, counted eastward
 * @param y its cell, counted southward
 * @param hitsTaken hits so far
 */
public record BlockhouseView(int side, int x, int y, int hitsTaken) {}

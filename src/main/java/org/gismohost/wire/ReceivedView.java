package org.gismohost.wire;

import org.gismohost.api.StateView;

/**
 * A view as it was read from a request.
 *
 * @param leftOut the tanks and cells that the view lacks because a value was outside its enum
 * @param terrainBytes at most this much heap holds the view's terrain
 */
public record ReceivedView(StateView view, int leftOut, long terrainBytes) {}

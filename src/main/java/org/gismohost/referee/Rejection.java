package org.gismohost.referee;

import org.gismohost.api.TankOrder;

/** An order that had no effect, and the reason in words. */
public record Rejection(int side, TankOrder order, String reason) {}

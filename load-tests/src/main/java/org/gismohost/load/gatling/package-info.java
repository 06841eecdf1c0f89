/** Gatling simulations. {@code load-tests/run} starts their host and passes in their settings. */
@NullMarked
package org.gismohost.load.gatling;

import org.jspecify.annotations.NullMarked;

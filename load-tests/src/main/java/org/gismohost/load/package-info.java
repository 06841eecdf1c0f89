/** The runs of {@code load-tests/run}: each starts its servers, loads them and reports. */
@NullMarked
package org.gismohost.load;

import org.jspecify.annotations.NullMarked;

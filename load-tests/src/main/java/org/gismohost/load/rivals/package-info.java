/** The servers that the host's cost is compared with. */
@NullMarked
package org.gismohost.load.rivals;

import org.jspecify.annotations.NullMarked;

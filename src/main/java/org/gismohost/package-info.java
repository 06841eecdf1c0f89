/** {@link org.gismohost.Gismo}, which runs strategies from a program. */
@NullMarked
package org.gismohost;

import org.jspecify.annotations.NullMarked;

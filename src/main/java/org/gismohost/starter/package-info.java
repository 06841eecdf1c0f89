/** Writes the project that a new strategy starts from. */
@NullMarked
package org.gismohost.starter;

import org.jspecify.annotations.NullMarked;

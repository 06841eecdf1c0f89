/** Turns a source or a jar into a revision, and is the one caller of a strategy. */
@NullMarked
package org.gismohost.runtime;

import org.jspecify.annotations.NullMarked;

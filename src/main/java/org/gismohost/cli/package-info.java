/** The commands. They parse, print and wire other packages together. */
@NullMarked
package org.gismohost.cli;

import org.jspecify.annotations.NullMarked;

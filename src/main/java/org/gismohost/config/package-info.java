/** Settings as records, and the reading of the files and variables that they come from. */
@NullMarked
package org.gismohost.config;

import org.jspecify.annotations.NullMarked;

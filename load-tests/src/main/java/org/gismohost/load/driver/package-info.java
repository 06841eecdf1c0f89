/** A light stand-in for the platform's referee, which checks every reply. */
@NullMarked
package org.gismohost.load.driver;

import org.jspecify.annotations.NullMarked;

/** Calls an agent's URL as the platform's referee does, to play it or to check it. */
@NullMarked
package org.gismohost.client;

import org.jspecify.annotations.NullMarked;

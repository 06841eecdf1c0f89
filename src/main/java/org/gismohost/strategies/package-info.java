/** The platform's reference agents: hold, random and heuristic. */
@NullMarked
package org.gismohost.strategies;

import org.jspecify.annotations.NullMarked;

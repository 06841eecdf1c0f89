/** The tank game as an environment for agentic play, and the servers that offer environments. */
@NullMarked
package org.gismohost.gym;

import org.jspecify.annotations.NullMarked;

/** Players, local matches and tournaments, their statistics, and the checking of replays. */
@NullMarked
package org.gismohost.arena;

import org.jspecify.annotations.NullMarked;

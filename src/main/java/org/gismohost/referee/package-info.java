/**
 * The rules of the game, seeded maps and one match; pure and deterministic. Start at {@link
 * org.gismohost.referee.Match}.
 */
@NullMarked
package org.gismohost.referee;

import org.jspecify.annotations.NullMarked;

/** The client of the platform's REST API: teams, agents, versions, matches and leaderboards. */
@NullMarked
package org.gismohost.platform;

import org.jspecify.annotations.NullMarked;

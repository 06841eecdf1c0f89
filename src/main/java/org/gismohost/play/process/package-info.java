/**
 * Lets installed agent CLIs play through an MCP endpoint, each confined to the game's tools. Public
 * API.
 */
@NullMarked
package org.gismohost.play.process;

import org.jspecify.annotations.NullMarked;

/** MCP over Streamable HTTP, as a server and as a client. It knows nothing of tanks. */
@NullMarked
package org.gismohost.mcp;

import org.jspecify.annotations.NullMarked;

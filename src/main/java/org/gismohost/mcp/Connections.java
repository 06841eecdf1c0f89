package org.gismohost.mcp;

import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;

/** What the public Vert.x API cannot do to a connection. */
final class Connections {
  private Connections() {}

  /**
   * Closes at once and drops what is unsent. A plain close first waits for that to be flushed,
   * which is forever if the client has stopped reading.
   */
  static void abort(HttpConnection connection) {
    if (connection instanceof ConnectionBase base) {
      base.channel().pipeline().firstContext().close();
    } else {
      connection.close();
    }
  }
}

package org.gismohost.mcp;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Error;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;

/** What the public Vert.x API cannot do to a connection. */
final class Connections {
  private Connections() {}

  /**
   * Gives up a request and drops what is unsent of its reply. On HTTP/2 the connection's other
   * streams go on. Vert.x would refuse to reset a stream whose reply has ended but not yet left.
   *
   * @param onDropped runs once the bytes are free, which is never if the client has stopped reading
   *     the whole connection
   */
  static void cancel(HttpServerRequest request, Runnable onDropped) {
    ChannelHandlerContext codec =
        request.connection() instanceof ConnectionBase base
            ? base.channel().pipeline().context(Http2ConnectionHandler.class)
            : null;
    if (codec == null) {
      abort(request.connection());
      onDropped.run();
      return;
    }
    ((Http2ConnectionHandler) codec.handler())
        .resetStream(codec, (int) request.streamId(), Http2Error.CANCEL.code(), codec.newPromise())
        .addListener(written -> onDropped.run());
    codec.flush();
  }

  /**
   * Closes at once and drops what is unsent. A plain close first waits for that to be flushed,
   * which is forever if the client has stopped reading.
   */
  static void abort(HttpConnection connection) {
    ChannelHandlerContext first =
        connection instanceof ConnectionBase base ? base.channel().pipeline().firstContext() : null;
    if (first == null) {
      connection.close();
    } else {
      first.close();
    }
  }
}

package org.gismohost.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A POST on a bare socket, for a client that sends its body in its own time. */
final class RawPost implements AutoCloseable {
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

  private final Socket socket = new Socket();

  record Answer(int status, String body) {}

  /** A negative length means chunked. */
  RawPost(int port, String path, String sessionId, long length) throws IOException {
    socket.setReceiveBufferSize(32 * 1024);
    socket.connect(new InetSocketAddress("127.0.0.1", port));
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
    String framing = length < 0 ? "Transfer-Encoding: chunked" : "Content-Length: " + length;
    send(
        "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nMcp-Session-Id: %s\r\n%s\r\n\r\n"
            .formatted(path, sessionId, framing));
  }

  RawPost send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  /** An empty chunk ends the body. */
  void sendChunk(byte[] bytes, int from, int to) throws IOException {
    send(Integer.toHexString(to - from) + "\r\n");
    socket.getOutputStream().write(bytes, from, to - from);
    send("\r\n");
  }

  Answer answer() throws IOException {
    InputStream in = socket.getInputStream();
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      byte[] next = in.readNBytes(1);
      if (next.length == 0) {
        throw new IOException("Closed after: " + head);
      }
      head.append(new String(next, ISO_8859_1));
    }
    Matcher length = LENGTH.matcher(head);
    byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
    return new Answer(Integer.parseInt(head.substring(9, 12)), new String(body, UTF_8));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}

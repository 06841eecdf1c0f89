package org.gismohost.play.driver;

import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Sends a driver's requests. Replace it to test without a network. */
@FunctionalInterface
public interface HttpTransport {

  /** A request. Its body is empty for a GET. */
  record Request(String method, URI uri, Map<String, String> headers, String body) {
    public Request {
      headers = ignoringCase(headers);
    }

    /** Leaves out the headers, which hold the key. */
    @Override
    public String toString() {
      return method + " " + uri;
    }
  }

  /** A response. Header names are looked up in any case. */
  record Response(int status, Map<String, String> headers, String body) {
    public Response {
      headers = ignoringCase(headers);
    }
  }

  /** Blocks until the whole response is read or the thread is interrupted. Follows no redirect. */
  Response send(Request request) throws IOException, InterruptedException;

  private static Map<String, String> ignoringCase(Map<String, String> headers) {
    Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(headers);
    return Collections.unmodifiableMap(copy);
  }
}

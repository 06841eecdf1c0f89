package org.gismohost.client;

import org.gismohost.client.Finding.Status;

/** What a check concludes. A check may also fail by throwing a {@code FailureException}. */
record Verdict(Status status, String detail) {
  static Verdict pass(String detail) {
    return new Verdict(Status.PASS, detail);
  }

  static Verdict warn(String detail) {
    return new Verdict(Status.WARN, detail);
  }

  static Verdict fail(String detail) {
    return new Verdict(Status.FAIL, detail);
  }

  static Verdict skip(String detail) {
    return new Verdict(Status.SKIP, detail);
  }
}

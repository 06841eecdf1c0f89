package org.gismohost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SignInTest extends AdminFixture {
  private static final String PROOF = "X-Gismo-Proof";

  private String setCookie;
  private Admin browser;

  SignInTest() {
    super("versions: {}\norigins: [https://tanks.example]");
  }

  @BeforeAll
  void signIn() {
    Admin.Answer answer = admin.send("POST", "session", "");
    setCookie = answer.header("Set-Cookie");
    browser =
        Admin.stranger(host)
            .with("Cookie", cookie())
            .with(PROOF, answer.ok().get("proof").asText());
  }

  @Test
  void theCookieIsNamedForThePortAndHiddenFromScriptsAndOtherSites() {
    assertThat(setCookie)
        .startsWith("gismo-admin-" + URI.create(host.adminUrl()).getPort() + "=")
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Strict", "Max-Age=604800")
        .doesNotContain(host.token());
  }

  @Test
  void itSurvivesARestart() {
    host.restart();

    assertThat(browser.get("host").status()).isEqualTo(200);
  }

  @Test
  void neitherHalfWorksAloneOrWithThatOfAnotherSignIn() {
    String otherProof = admin.send("POST", "session", "").ok().get("proof").asText();

    Admin.stranger(host).with("Cookie", cookie()).get("host").error(401);
    browser.with("Cookie", "a=b").get("host").error(401);
    browser.with(PROOF, otherProof).get("host").error(401);
    browser.with(PROOF, cookie().substring(cookie().lastIndexOf('.') + 1)).get("host").error(401);
    browser.with("Cookie", cookie().replace("=", "=9")).get("host").error(401);
    browser.with("Cookie", cookie().replaceFirst("=.*", "=x")).get("host").error(401);
  }

  @Test
  void onlyItsOwnOriginAndConfiguredOnesMayUseIt() {
    browser.with("Origin", host.adminUrl()).get("host").ok();
    browser.with("Origin", "https://tanks.example").get("host").ok();
    browser.with("Origin", host.url()).get("host").error(403);
    browser.with("Origin", host.adminUrl() + ".other.example").get("host").error(403);
    browser.with("Origin", "null").send("DELETE", "session", "").error(403);
    assertThat(
            browser
                .with("Origin", host.url())
                .send("OPTIONS", "host", "")
                .header("Access-Control-Allow-Origin"))
        .isNull();
  }

  @Test
  void itCannotRenewItself() {
    assertThat(browser.send("POST", "session", "").error(401)).contains("admin token");
  }

  @Test
  void itEndsWithItsLifetimeOrWithANewToken() {
    SignIns.SignIn signIn = at(Duration.ZERO, "token").issue();

    assertThat(
            at(SignIns.LIFETIME.minusSeconds(1), "token").isValid(signIn.cookie(), signIn.proof()))
        .isTrue();
    assertThat(at(SignIns.LIFETIME, "token").isValid(signIn.cookie(), signIn.proof())).isFalse();
    assertThat(at(Duration.ZERO, "newer").isValid(signIn.cookie(), signIn.proof())).isFalse();
  }

  private static SignIns at(Duration time, String token) {
    return new SignIns(new byte[32], token, Clock.fixed(Instant.EPOCH.plus(time), ZoneOffset.UTC));
  }

  private String cookie() {
    return setCookie.split(";")[0];
  }
}

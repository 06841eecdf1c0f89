package org.gismohost.admin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import org.gismohost.cli.TestHost;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A fresh page for each test, which finds things by role and name as a screen reader does. A
 * console error, a breach of the content security policy included, fails the test.
 */
final class Tab implements BeforeEachCallback, AfterEachCallback {
  private final List<String> errors = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private @Nullable Page page;

  @Override
  public void beforeEach(ExtensionContext test) {
    var executable = Chromium.find();
    Chromium chromium =
        test.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Chromium.class, key -> new Chromium(executable), Chromium.class);
    page =
        chromium
            .browser()
            .newPage(new Browser.NewPageOptions().setLocale("en-US").setViewportSize(1280, 800));
    page.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
    page.onRequest(request -> requests.add(request.url()));
    page.onPageError(errors::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text());
          }
        });
  }

  @Override
  public void afterEach(ExtensionContext test) {
    if (page != null) {
      page.close();
      assertThat(errors)
          .as("console errors")
          .allMatch(error -> expected.stream().anyMatch(error::contains));
    }
  }

  static LocatorAssertions expect(Locator locator) {
    return PlaywrightAssertions.assertThat(locator);
  }

  Page page() {
    return requireNonNull(page);
  }

  /** Chromium itself logs each request that fails, even one that the page handles. */
  void allowErrors(String... texts) {
    expected.addAll(List.of(texts));
  }

  List<String> requests() {
    return requests;
  }

  /** Opens an address such as {@code /arena}, by way of the sign-in page. */
  void signIn(TestHost host, String address) {
    page().navigate(host.adminUrl() + "/#" + address);
    field("Admin token").fill(host.token());
    field("Admin token").press("Enter");
    expect(button("Sign out")).isVisible();
  }

  /** Leaves the dashboard, which would otherwise log that the host has gone. */
  void leave() {
    page().navigate("about:blank");
  }

  Locator find(AriaRole role, String name) {
    return page().getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator button(String name) {
    return find(AriaRole.BUTTON, name);
  }

  Locator link(String name) {
    return find(AriaRole.LINK, name);
  }

  Locator region(String name) {
    return find(AriaRole.REGION, name);
  }

  Locator rows(String region) {
    return region(region).locator("tbody tr");
  }

  Locator field(String label) {
    return page()
        .locator("label", new Page.LocatorOptions().setHas(exactly(label)))
        .locator("input, select, textarea");
  }

  Locator main() {
    return page().getByRole(AriaRole.MAIN);
  }

  Locator dialog() {
    return page().getByRole(AriaRole.DIALOG);
  }

  void submitDialog() {
    dialog().locator("button.primary").click();
  }

  /** Submits the open dialog, and waits until that has worked. */
  void confirm() {
    submitDialog();
    expect(dialog()).hasCount(0);
  }

  boolean scrollsSideways() {
    return (Boolean) page().evaluate("document.documentElement.scrollWidth > innerWidth");
  }

  private Locator exactly(String text) {
    return page().getByText(text, new Page.GetByTextOptions().setExact(true));
  }
}

package org.gismohost.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.gismohost.config.TlsFiles;

/** A self-signed certificate for 127.0.0.1, made with the JDK's keytool. */
public record TestCertificate(TlsFiles files, SSLContext trust) {
  private static final String PASSWORD = "changeit";

  public static TestCertificate create(Path folder) throws Exception {
    Path file = Files.createDirectories(folder).resolve("store.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-alias",
                "host",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                PASSWORD,
                "-keystore",
                file.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(process.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    TlsFiles files = new TlsFiles(folder.resolve("cert.pem"), folder.resolve("key.pem"));
    writePem(files.cert(), "CERTIFICATE", store.getCertificate("host").getEncoded());
    writePem(files.key(), "PRIVATE KEY", store.getKey("host", PASSWORD.toCharArray()).getEncoded());
    var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    managers.init(store);
    SSLContext trust = SSLContext.getInstance("TLS");
    trust.init(null, managers.getTrustManagers(), null);
    return new TestCertificate(files, trust);
  }

  private static void writePem(Path file, String label, byte[] content) throws Exception {
    String body = Base64.getMimeEncoder().encodeToString(content);
    Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label));
  }
}

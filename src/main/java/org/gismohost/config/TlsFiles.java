package org.gismohost.config;

import java.nio.file.Path;

/** A certificate chain and its private key, both in PEM files. */
public record TlsFiles(Path cert, Path key) {}

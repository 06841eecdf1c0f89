package org.gismohost.deploy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.gismohost.config.ConfigLoader;
import org.gismohost.config.HostConfig;
import org.gismohost.config.InputException;
import org.gismohost.config.VersionConfig;
import org.gismohost.host.BearerKeys;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the host in step with the config file. One thread at a time may change it. */
final class ConfigVersions {
  private static final Logger LOG = LoggerFactory.getLogger(ConfigVersions.class);

  private final ConfigLoader loader;
  private final HostConfig atStart;
  private final ConfigVersion.Shared shared;
  private final Watch file;

  /** Of removed versions too: a save that drops a version and the next that restores it. */
  private final Map<String, BearerKeys> formerKeys = new HashMap<>();

  private Map<String, ConfigVersion> versions = new LinkedHashMap<>();
  private volatile HostConfig config;
  private volatile @Nullable String problem;

  ConfigVersions(ConfigLoader loader, HostConfig config, ConfigVersion.Shared shared) {
    this.loader = loader;
    this.atStart = config;
    this.config = config;
    this.shared = shared;
    this.file = new Watch(() -> loader.file().map(Watch::content).orElse(""));
  }

  /** The latest config that could be read. */
  HostConfig config() {
    return config;
  }

  /** Why the file as it is now is not in force. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  void declareAll() {
    config.versions().forEach(version -> versions.put(version.name(), declare(version)));
    shared.supervisor().setRoot(config.root());
  }

  /** Built-ins go first, since they need no compiler. */
  void loadAll() {
    load(new ArrayList<>(versions.values()));
  }

  /** Applies what has changed on disk. The consumer hears of each name that the config gives up. */
  void poll(Consumer<String> onDropped) {
    Set<String> relocked = shared.locks().poll();
    if (file.changed()) {
      reload(onDropped);
    }
    versions.forEach((name, version) -> version.poll(relocked.contains(name)));
    shared.lastGood().save();
  }

  private void load(List<ConfigVersion> pending) {
    pending.sort(Comparator.comparing(version -> !version.isBuiltIn()));
    pending.forEach(ConfigVersion::load);
    shared.lastGood().save();
  }

  private void reload(Consumer<String> onDropped) {
    try {
      config = loader.load();
      problem = null;
    } catch (InputException e) {
      problem = e.getMessage();
      LOG.error("The config stays as it was: {}", e.getMessage());
      return;
    }
    Map<String, ConfigVersion> dropped = versions;
    dropped.forEach((name, version) -> formerKeys.put(name, version.keys()));
    versions = new LinkedHashMap<>();
    List<ConfigVersion> changed = new ArrayList<>();
    for (VersionConfig wanted : config.versions()) {
      ConfigVersion version = dropped.remove(wanted.name());
      if (version == null || !version.config().equals(wanted)) {
        version = declare(wanted);
        changed.add(version);
      }
      versions.put(wanted.name(), version);
    }
    shared.supervisor().setRoot(config.root());
    for (String name : dropped.keySet()) {
      LOG.info("{} is no longer in the config", name);
      shared.lastGood().forget(name);
      onDropped.accept(name);
    }
    load(changed);
    LOG.info("Reloaded {}", config.file());
    warnOfFixedSettings();
  }

  private ConfigVersion declare(VersionConfig wanted) {
    BearerKeys former =
        shared
            .supervisor()
            .keys(wanted.name())
            .orElse(formerKeys.getOrDefault(wanted.name(), BearerKeys.OPEN));
    ConfigVersion version = new ConfigVersion(wanted, former, shared);
    version.declare();
    return version;
  }

  private void warnOfFixedSettings() {
    Map<String, Boolean> same = new LinkedHashMap<>();
    same.put("addr", config.addr().equals(atStart.addr()));
    same.put("admin.addr", config.admin().addr().equals(atStart.admin().addr()));
    same.put("admin.tls", (config.admin().tls() == null) == (atStart.admin().tls() == null));
    same.put("tls", (config.tls() == null) == (atStart.tls() == null));
    same.put("data", Objects.equals(config.data(), atStart.data()));
    same.put("origins", config.origins().equals(atStart.origins()));
    same.put("record", config.record() == atStart.record());
    same.put("limits", config.limits().equals(atStart.limits()));
    same.put("cluster", Objects.equals(config.cluster(), atStart.cluster()));
    same.values().removeIf(unchanged -> unchanged);
    if (!same.isEmpty()) {
      LOG.warn("A change of {} takes effect at the next start", String.join(", ", same.keySet()));
    }
  }
}

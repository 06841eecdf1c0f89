package org.gismohost.deploy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gismohost.config.FailureException;
import org.gismohost.config.InputException;
import org.gismohost.config.KeySource;
import org.gismohost.config.VersionConfig;
import org.gismohost.deploy.lock.Lock;
import org.gismohost.host.BearerKeys;
import org.gismohost.host.Supervisor;
import org.gismohost.runtime.Revision;
import org.gismohost.runtime.Revisions;
import org.gismohost.strategies.BuiltIns;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one version of the config in step with its strategy's files and its key file. */
final class ConfigVersion {
  private static final Logger LOG = LoggerFactory.getLogger(ConfigVersion.class);

  /** What all versions of the config share. */
  record Shared(
      Supervisor supervisor,
      Revisions revisions,
      LastGood lastGood,
      WatchedLocks locks,
      Map<String, String> env) {}

  private final VersionConfig config;
  private final Shared shared;
  private final Watch strategyFiles;
  private final Watch keyFile;
  private BearerKeys keys;

  /** The keys are those that the version had before, which it keeps rather than be opened. */
  ConfigVersion(VersionConfig config, BearerKeys formerKeys, Shared shared) {
    this.config = config;
    this.shared = shared;
    this.keys = formerKeys;
    this.strategyFiles = new Watch(() -> Revisions.fingerprint(config.strategy()));
    this.keyFile =
        new Watch(
            () -> config.keys() instanceof KeySource.File file ? Watch.content(file.path()) : "");
  }

  VersionConfig config() {
    return config;
  }

  BearerKeys keys() {
    return keys;
  }

  boolean isBuiltIn() {
    return BuiltIns.NAMES.contains(config.strategy().strategy());
  }

  /** Gives the host the version's name, keys and budget. */
  void declare() {
    try {
      List<String> named = config.keys().read(shared.env());
      if (named.isEmpty() && !keys.isOpen()) {
        LOG.warn("{} keeps its key, since only a restart opens a version", config.name());
      } else {
        keys = BearerKeys.of(named);
      }
    } catch (InputException e) {
      keys = keys.isOpen() ? BearerKeys.SHUT : keys;
      LOG.error("{} keeps its keys: {}", config.name(), e.getMessage());
    }
    shared.supervisor().declare(config.name(), keys, config.budget());
  }

  void poll(boolean lockChanged) {
    if (keyFile.changed()) {
      declare();
    }
    if (strategyFiles.changed() || lockChanged) {
      load();
    }
  }

  /** Puts the strategy live as its files are now or, failing that, says why not. */
  void load() {
    Optional<Revision> live = shared.supervisor().liveRevision(config.name());
    try {
      Revision built = shared.revisions().build(config.strategy());
      boolean unchanged = live.isPresent() && live.get().id().equals(built.id());
      Gate.checkLock(config.name(), built, shared.locks().of(config.name()));
      Revision next = unchanged ? live.get() : built;
      if (!unchanged && (live.isPresent() || !hasServedBefore(next))) {
        Gate.warmUp(config.name(), next, config.budget(), live.or(this::lastGood).isPresent());
      }
      shared.supervisor().serve(config.name(), next);
      shared.lastGood().add(config.name(), next.id());
      if (live.isPresent() && !unchanged) {
        LOG.info("{} now serves revision {}", config.name(), next.id());
      }
    } catch (InputException | FailureException e) {
      keepServing(live.or(this::lastGood), String.valueOf(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.error("{} cannot be loaded", config.name(), e);
      keepServing(live.or(this::lastGood), e.toString());
    }
  }

  /** At start, requests are waiting, so what is known to work is not warmed up again. */
  private boolean hasServedBefore(Revision revision) {
    return isBuiltIn()
        || shared.lastGood().revision(config.name()).equals(Optional.of(revision.id()))
        || config.strategy().strategy().endsWith(Prebuild.jarName(revision));
  }

  private Optional<Revision> lastGood() {
    Lock lock = shared.locks().of(config.name());
    return shared
        .lastGood()
        .revision(config.name())
        .flatMap(shared.revisions()::find)
        .filter(good -> lock == null || lock.firstDifference(good).isEmpty())
        .map(Revision::copy);
  }

  private void keepServing(Optional<Revision> good, String reason) {
    good.ifPresent(revision -> shared.supervisor().serve(config.name(), revision));
    shared.supervisor().fail(config.name(), reason);
    String outcome =
        good.map(revision -> "stays on revision " + revision.id()).orElse("answers 503");
    LOG.error("{} {}: {}", config.name(), outcome, reason);
  }
}

package org.gismohost.deploy;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.gismohost.config.FailureException;
import org.gismohost.config.HostConfig;
import org.gismohost.config.InputException;
import org.gismohost.config.KeySource;
import org.gismohost.config.SafeText;
import org.gismohost.config.StrategySpec;
import org.gismohost.config.VersionConfig;
import org.gismohost.config.VersionName;
import org.gismohost.deploy.DeployException.Reason;
import org.gismohost.deploy.Deployment.Access;
import org.gismohost.deploy.Deployment.Build;
import org.gismohost.deploy.Deployment.Mode;
import org.gismohost.deploy.lock.Lock;
import org.gismohost.host.BearerKeys;
import org.gismohost.host.Supervisor;
import org.gismohost.host.VersionStatus;
import org.gismohost.runtime.Revision;
import org.gismohost.runtime.Revisions;
import org.gismohost.runtime.StrategyLoadException;
import org.gismohost.strategies.BuiltIns;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The versions that came through the admin API. A change is in the log before it is live, and the
 * host is only ever made to match the log. One thread at a time may call it.
 */
final class DeployedVersions {
  private static final Logger LOG = LoggerFactory.getLogger(DeployedVersions.class);

  private final ChangeLog log;
  private final Supervisor supervisor;
  private final Revisions revisions;
  private final List<String> hostKey;
  private final Supplier<HostConfig> config;

  DeployedVersions(ChangeLog log, ConfigVersion.Shared shared, Supplier<HostConfig> config) {
    this.log = log;
    this.supervisor = shared.supervisor();
    this.revisions = shared.revisions();
    this.hostKey = KeySource.DEFAULT.read(shared.env());
    this.config = config;
  }

  void declareAll() {
    log.inForce()
        .forEach(
            change ->
                inForce(change.version()).ifPresent(state -> declare(change.version(), state)));
  }

  void loadAll() {
    log.inForce().stream()
        .map(Change::version)
        .filter(name -> inForce(name).isPresent())
        .forEach(this::apply);
  }

  /** Makes the host serve what the log says of a version, unless the config has that name. */
  void apply(String name) {
    if (config.get().version(name).isPresent()) {
      return;
    }
    Deployment state = inForce(name).orElse(null);
    if (state == null) {
      supervisor.remove(name);
      return;
    }
    declare(name, state);
    try {
      Revision revision = revisionOf(name, state.build());
      // Its lock was checked where it was deployed. At start, requests are waiting for it.
      if (supervisor.liveRevision(name).filter(live -> live != revision).isPresent()) {
        Gate.warmUp(name, revision, Duration.ofMillis(state.budgetMillis()), false);
      }
      supervisor.serve(name, revision);
    } catch (InputException | FailureException e) {
      supervisor.fail(name, String.valueOf(e.getMessage()));
      LOG.error("{} cannot be loaded: {}", name, e.getMessage());
    }
  }

  void deploy(DeployRequest request) {
    String name = VersionName.check(request.name());
    refuseIfInConfig(name);
    Deployment old = inForce(name).orElse(null);
    Access access = access(request, old);
    Duration oldBudget =
        old == null ? VersionConfig.DEFAULT_BUDGET : Duration.ofMillis(old.budgetMillis());
    Duration budget = requireNonNullElse(request.budget(), oldBudget);
    Revision revision =
        vetted(name, () -> build(request, old == null ? null : old.build()), budget, old);
    Build build =
        new Build(
            revision.id(),
            log.files().put(revisions.export(revision)),
            SafeText.line(request.source(), 120),
            revision.className(),
            revision.params(),
            revision.repair());
    String previous =
        old != null && old.build().revision().equals(revision.id())
            ? old.previous()
            : currentId(name);
    Deployment next =
        new Deployment(build, access, budget.toMillis(), old == null ? null : old.lock(), previous);
    commit(Change.Kind.DEPLOY, name, next, revision);
  }

  /** Returns to the revision before the live one, or to the named one. Keys stay as they are. */
  void rollback(String name, @Nullable String toRevision) {
    Deployment old = require(name);
    Deployment target = toRevision == null ? before(name, old) : earlier(name, toRevision);
    Duration budget = Duration.ofMillis(target.budgetMillis());
    Revision revision = vetted(name, () -> revisionOf(name, target.build()), budget, old);
    Deployment next =
        new Deployment(
            target.build(), old.access(), target.budgetMillis(), old.lock(), target.previous());
    commit(Change.Kind.ROLLBACK, name, next, revision);
  }

  void remove(String name) {
    if (require(name).lock() != null) {
      throw new DeployException(Reason.CONFLICT, name + " is locked. Unlock it first.");
    }
    log.append(Change.Kind.REMOVE, name, null);
    supervisor.remove(name);
    LOG.info("{} was removed, and finishes its live matches", name);
  }

  void lock(String name) {
    Deployment state = require(name);
    if (state.lock() == null) {
      byte[] lock = Lock.of(revisionOf(name, state.build())).toBytes();
      log.append(Change.Kind.LOCK, name, state.withLock(log.files().put(lock)));
    }
  }

  void unlock(String name) {
    Deployment state = require(name);
    if (state.lock() != null) {
      log.append(Change.Kind.UNLOCK, name, state.withLock(null));
    }
  }

  /** The version's state, unless it is removed or the config has its name. */
  Optional<Deployment> inForce(String name) {
    return config.get().version(name).isPresent()
        ? Optional.empty()
        : log.current(name).map(Change::deployment);
  }

  private @Nullable String currentId(String name) {
    return log.current(name)
        .filter(change -> change.deployment() != null)
        .map(Change::id)
        .orElse(null);
  }

  private Deployment require(String name) {
    refuseIfInConfig(name);
    return inForce(name)
        .orElseThrow(
            () ->
                new DeployException(
                    Reason.UNKNOWN,
                    "There is no version "
                        + SafeText.quoted(name)
                        + ". 'gismo versions' lists them."));
  }

  private void refuseIfInConfig(String name) {
    HostConfig current = config.get();
    if (current.version(name).isPresent()) {
      String place =
          current.file() == null ? "the arguments of 'gismo serve'" : current.file().toString();
      throw new DeployException(
          Reason.CONFLICT, name + " is declared in " + place + ". Change it there.");
    }
  }

  private Deployment before(String name, Deployment current) {
    return Optional.ofNullable(current.previous())
        .flatMap(log::find)
        .map(Change::deployment)
        .orElseThrow(
            () ->
                new DeployException(
                    Reason.CONFLICT, name + " has no earlier revision to roll back to."));
  }

  private Deployment earlier(String name, String revision) {
    for (Change change : log.history(name)) {
      Deployment state = change.deployment();
      if (state != null
          && revision.length() >= 6
          && state.build().revision().startsWith(revision)) {
        return state;
      }
    }
    throw new DeployException(
        Reason.UNKNOWN,
        "%s has no recent revision %s. Give at least 6 digits of one from its history."
            .formatted(name, SafeText.quoted(revision)));
  }

  private Access access(DeployRequest request, @Nullable Deployment old) {
    if (request.open() && !request.keys().isEmpty()) {
      throw new InputException("A version cannot be both open and have keys. Give one of the two.");
    }
    if (!request.keys().isEmpty()) {
      request.keys().forEach(key -> KeySource.check(key, "A key"));
      return new Access(Mode.OWN_KEYS, BearerKeys.of(request.keys()).digests());
    }
    if (request.open()) {
      return new Access(Mode.OPEN, List.of());
    }
    if (old != null && old.access().mode() != Mode.NO_KEY_YET) {
      return old.access();
    }
    if (hostKey.isEmpty() && !supervisor.statuses().stream().allMatch(VersionStatus::open)) {
      throw new DeployException(
          Reason.CONFLICT,
          "This host has keys, so %s needs one too. Give --key-file, or --open to let anyone call it."
              .formatted(request.name()));
    }
    return new Access(hostKey.isEmpty() ? Mode.NO_KEY_YET : Mode.HOST_KEY, List.of());
  }

  private Revision build(DeployRequest request, @Nullable Build old) {
    Map<String, String> params = new HashMap<>(old == null ? Map.of() : old.params());
    params.keySet().removeAll(request.unsetParams());
    params.putAll(request.params());
    boolean repair = requireNonNullElse(request.repair(), old != null && old.repair());
    boolean builtIn = BuiltIns.NAMES.contains(request.source());
    String className =
        request.className() == null && old != null && !builtIn
            ? old.className()
            : request.className();
    className = className == null || className.isEmpty() ? null : className;
    if (request.upload() != null) {
      return revisions.buildUpload(
          request.upload(), className, params, repair, config.get().limits());
    }
    if (!builtIn) {
      throw new InputException("Upload the strategy, or name one of " + BuiltIns.NAMES + ".");
    }
    return revisions.build(
        new StrategySpec(request.source(), Path.of(""), className, params, repair));
  }

  private Revision vetted(
      String name, Supplier<Revision> source, Duration budget, @Nullable Deployment old) {
    try {
      Revision built = source.get();
      Optional<Revision> live = supervisor.liveRevision(name);
      if (live.isPresent() && live.get().id().equals(built.id())) {
        return live.get();
      }
      Gate.warmUp(name, built, budget, old != null);
      Gate.checkLock(
          name, built, old == null || old.lock() == null ? null : storedLock(old.lock()));
      return built;
    } catch (StrategyLoadException e) {
      throw refused(name, Reason.BROKEN, String.valueOf(e.getMessage()));
    } catch (DeployException e) {
      throw refused(name, e.reason(), String.valueOf(e.getMessage()));
    }
  }

  private Lock storedLock(String file) {
    return log.files()
        .get(file)
        .map(Lock::fromBytes)
        .orElseThrow(
            () ->
                new DeployException(
                    Reason.CONFLICT,
                    "The file of the lock is gone. Unlock the version, and lock it again."));
  }

  private DeployException refused(String name, Reason reason, String why) {
    supervisor.fail(name, why);
    LOG.warn("A change of {} was refused: {}", name, why);
    return new DeployException(reason, why);
  }

  private void commit(Change.Kind kind, String name, Deployment next, Revision revision) {
    log.append(kind, name, next);
    declare(name, next);
    supervisor.serve(name, revision);
    LOG.info("{} now serves revision {}", name, revision.id());
  }

  private void declare(String name, Deployment state) {
    BearerKeys keys =
        switch (state.access().mode()) {
          case OWN_KEYS -> BearerKeys.ofDigests(state.access().keyDigests());
          case HOST_KEY -> hostKey.isEmpty() ? shut(name) : BearerKeys.of(hostKey);
          case NO_KEY_YET -> BearerKeys.of(hostKey);
          case OPEN -> BearerKeys.OPEN;
        };
    supervisor.declare(name, keys, Duration.ofMillis(state.budgetMillis()));
  }

  private static BearerKeys shut(String name) {
    LOG.error(
        "{} was deployed under {}, which is not set, so nobody can call it. Set it, or deploy again with --key-file or --open",
        name,
        KeySource.DEFAULT_VARIABLE);
    return BearerKeys.SHUT;
  }

  private Revision revisionOf(String name, Build build) {
    return supervisor
        .liveRevision(name)
        .filter(live -> live.id().equals(build.revision()))
        .or(() -> revisions.find(build.revision()).map(Revision::copy))
        .or(() -> log.files().get(build.file()).map(revisions::importRevision))
        .orElseThrow(
            () ->
                new StrategyLoadException(
                    "The files of revision "
                        + build.revision()
                        + " are gone. Deploy the strategy again."));
  }
}

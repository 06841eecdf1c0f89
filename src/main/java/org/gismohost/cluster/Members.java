package org.gismohost.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.gismohost.host.Session;

/**
 * Which nodes are up, by their heartbeats, and so which node owns a session. Nodes that agree on
 * who is up agree on every owner, with no message between them. Any thread may call it.
 */
final class Members {
  private static final Duration SILENCE = Duration.ofSeconds(3);
  private static final Duration FORGOTTEN = Duration.ofMinutes(10);

  /** Where a node is in its life. */
  enum Phase {
    STARTING,
    SERVING,
    GONE
  }

  /**
   * What a node says of itself.
   *
   * @param name its cluster address
   * @param heads sums up which deploys are in force on it
   */
  record Heartbeat(String name, Phase phase, int heads) {}

  /** Another node. It is a suspect from a call that it missed until its next heartbeat. */
  record Peer(long id, Heartbeat beat, long heardNanos, boolean suspect) {}

  private final long self;
  private final LongSupplier nanoTime;
  private final Map<Long, Peer> peers = new ConcurrentHashMap<>();
  private volatile Phase phase = Phase.STARTING;

  Members(long self, LongSupplier nanoTime) {
    this.self = self;
    this.nanoTime = nanoTime;
  }

  long self() {
    return self;
  }

  Phase phase() {
    return phase;
  }

  void enter(Phase next) {
    phase = next;
  }

  void hear(long node, Heartbeat beat) {
    long now = nanoTime.getAsLong();
    peers.put(node, new Peer(node, beat, now, false));
    peers.values().removeIf(peer -> now - peer.heardNanos() > FORGOTTEN.toNanos());
  }

  void suspect(long node) {
    peers.computeIfPresent(node, (id, peer) -> new Peer(id, peer.beat(), peer.heardNanos(), true));
  }

  /** The other nodes that are starting or serving. */
  List<Peer> up() {
    return peers.values().stream().filter(this::isUp).toList();
  }

  /**
   * The node that began the session or, if that one is down, its heir: the serving node that ranks
   * highest for this session. So a dead node's sessions spread evenly, and no other session moves.
   *
   * @param tried nodes that have just failed this request
   */
  OptionalLong owner(Session session, Set<Long> tried) {
    if (serves(session.node()) && !tried.contains(session.node())) {
      return OptionalLong.of(session.node());
    }
    OptionalLong heir = serves(self) ? OptionalLong.of(self) : OptionalLong.empty();
    for (long node : peers.keySet()) {
      if (serves(node)
          && !tried.contains(node)
          && (heir.isEmpty() || rank(session, node) > rank(session, heir.getAsLong()))) {
        heir = OptionalLong.of(node);
      }
    }
    return heir;
  }

  private boolean serves(long node) {
    if (node == self) {
      return phase != Phase.GONE;
    }
    Peer peer = peers.get(node);
    return peer != null && isUp(peer) && peer.beat().phase() == Phase.SERVING;
  }

  private boolean isUp(Peer peer) {
    return !peer.suspect()
        && peer.beat().phase() != Phase.GONE
        && nanoTime.getAsLong() - peer.heardNanos() < SILENCE.toNanos();
  }

  /** String.hashCode is specified, so every JVM ranks alike. The rest is SplitMix64's mixer. */
  private static long rank(Session session, long node) {
    long mixed = node + session.id().hashCode() * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}

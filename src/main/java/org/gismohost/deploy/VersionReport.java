package org.gismohost.deploy;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.gismohost.host.VersionStatus;
import org.jspecify.annotations.Nullable;

/**
 * A version as the admin API and {@code gismo versions --json} show it. In a cluster the counts are
 * sums over all nodes, and the rest is this node's.
 *
 * @param state loading, live, failed or draining
 * @param origin config or deployed
 * @param strategy the built-in or the file that it was made from
 * @param problem why the latest change did not go live
 * @param since when the revision went live, in ISO 8601
 * @param nodes empty outside a cluster
 */
public record VersionReport(
    String name,
    @Nullable String revision,
    String state,
    String url,
    String origin,
    String strategy,
    boolean locked,
    boolean open,
    long budgetMillis,
    @Nullable String problem,
    @Nullable String since,
    long liveMatches,
    long liveSeats,
    long decisions,
    long faults,
    long overruns,
    long illegalOrders,
    long redeploys,
    List<OnNode> nodes) {

  /** The version on one node of a cluster. */
  public record OnNode(String node, @Nullable String revision, String state, int liveMatches) {}

  /** What the host itself does not know of a version. */
  record Source(String origin, String strategy, boolean locked) {}

  static VersionReport of(
      VersionStatus own, String url, Source source, Map<String, VersionStatus> byNode) {
    List<VersionStatus> all = byNode.isEmpty() ? List.of(own) : List.copyOf(byNode.values());
    List<OnNode> nodes = new ArrayList<>();
    byNode.forEach(
        (node, there) ->
            nodes.add(new OnNode(node, there.revision(), stateOf(there), there.liveMatches())));
    return new VersionReport(
        own.name(),
        own.revision(),
        stateOf(own),
        url + "/" + own.name(),
        source.origin(),
        source.strategy(),
        source.locked(),
        own.open(),
        own.budgetMillis(),
        own.problem(),
        own.since() == null ? null : own.since().toString(),
        sum(all, VersionStatus::liveMatches),
        sum(all, VersionStatus::liveSeats),
        sum(all, VersionStatus::decisions),
        sum(all, VersionStatus::faults),
        sum(all, VersionStatus::overruns),
        sum(all, VersionStatus::illegalOrders),
        own.redeploys(),
        nodes);
  }

  private static String stateOf(VersionStatus status) {
    return status.state().name().toLowerCase(Locale.ROOT);
  }

  private static long sum(List<VersionStatus> all, ToLongFunction<VersionStatus> count) {
    return all.stream().mapToLong(count).sum();
  }
}

package org.gismohost.cluster;

import com.hazelcast.config.ClassFilter;
import com.hazelcast.config.Config;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import java.util.List;
import java.util.Map;
import org.gismohost.config.Address;

/**
 * The only source of Hazelcast configs. Hazelcast's defaults multicast, probe cloud metadata
 * services, call their vendor and listen on every interface; these talk to the given members alone.
 */
final class HazelcastConfigs {
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "hazelcast.phone.home.enabled", "false",
          "hazelcast.socket.bind.any", "false",
          "hazelcast.logging.type", "slf4j",
          // The host leaves in its own time, after it has handed its seats over.
          "hazelcast.shutdownhook.enabled", "false",
          "hazelcast.wait.seconds.before.join", "0",
          "hazelcast.heartbeat.interval.seconds", "2",
          "hazelcast.max.no.heartbeat.seconds", "15",
          "hazelcast.merge.first.run.delay.seconds", "5",
          "hazelcast.merge.next.run.delay.seconds", "5",
          "hazelcast.graceful.shutdown.max.wait", "3");

  private HazelcastConfigs() {}

  /** The own address must be an IP address. The name is a label, and keeps out no attacker. */
  static Config create(Address own, List<Address> members, String clusterName) {
    Config config = new Config().setClusterName(clusterName);
    PROPERTIES.forEach(config::setProperty);
    // It holds only the addresses of the event bus, so few partitions make joining quick.
    config.setProperty("hazelcast.partition.count", "7");
    config.getMetricsConfig().setEnabled(false);

    NetworkConfig network = config.getNetworkConfig();
    network.setPort(own.port()).setPortAutoIncrement(false).setReuseAddress(true);
    network.getInterfaces().setEnabled(true).addInterface(own.host());
    network.setPublicAddress(own.toString());
    JoinConfig join = network.getJoin();
    join.getAutoDetectionConfig().setEnabled(false);
    join.getMulticastConfig().setEnabled(false);
    join.getTcpIpConfig().setEnabled(true).setConnectionTimeoutSeconds(2).addMember(own.toString());
    members.forEach(member -> join.getTcpIpConfig().addMember(member.toString()));

    // Hazelcast sends its own exceptions by Java serialization, and hangs if it cannot read one.
    ClassFilter allowed =
        new ClassFilter()
            .addPackages(
                "com.hazelcast.core",
                "com.hazelcast.cluster",
                "com.hazelcast.partition",
                "com.hazelcast.spi.exception",
                "java.lang")
            .addClasses(
                "[Ljava.lang.StackTraceElement;",
                "java.io.IOException",
                "java.util.ArrayList",
                "java.util.Collections$EmptyList",
                "java.util.UUID",
                "java.util.concurrent.RejectedExecutionException",
                "java.util.concurrent.TimeoutException");
    config
        .getSerializationConfig()
        .setJavaSerializationFilterConfig(
            new JavaSerializationFilterConfig().setDefaultsDisabled(true).setWhitelist(allowed));
    return config;
  }
}

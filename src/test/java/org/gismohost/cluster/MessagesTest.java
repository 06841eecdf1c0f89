package org.gismohost.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.Config;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.gismohost.api.StateView;
import org.gismohost.api.TankOrder;
import org.gismohost.config.Address;
import org.gismohost.strategies.BuiltIns;
import org.gismohost.testing.Views;
import org.junit.jupiter.api.Test;

class MessagesTest {
  private static final byte[] SECRET = new byte[32];

  @Test
  void onlyAnUntouchedFreshMessageUnderTheSecretOpens() {
    Envelopes envelopes = new Envelopes(SECRET, Clock.systemUTC());
    byte[] sealed = envelopes.seal(new Envelopes.Envelope(Topic.PULL, 1, 2, 3, new byte[] {4}));

    assertThat(envelopes.open(sealed).orElseThrow().body()).containsExactly(4);
    assertThat(new Envelopes(new byte[] {1}, Clock.systemUTC()).open(sealed)).isEmpty();
    assertThat(
            new Envelopes(SECRET, Clock.offset(Clock.systemUTC(), Duration.ofMinutes(3)))
                .open(sealed))
        .isEmpty();
    for (int at = 0; at < sealed.length; at++) {
      byte[] changed = sealed.clone();
      changed[at] ^= 1;
      assertThat(envelopes.open(changed)).isEmpty();
      assertThat(envelopes.open(Arrays.copyOf(sealed, at))).isEmpty();
    }
  }

  @Property(seed = "1", tries = 100)
  void viewsAndOrdersArriveAsTheyWereSent(@ForAll long seed) {
    Random random = new Random(seed);
    StateView view =
        Views.random(random, "m\uD83D" + seed, 7, Views.terrain(random, random.nextInt(50)));
    List<TankOrder> orders = BuiltIns.named("random").orElseThrow().get().decide(view);

    ByteBuffer in =
        ByteBuffer.wrap(
            new Packet().putTerrain(view.terrain()).putView(view).putOrders(orders).toBytes());
    assertThat(Packet.view(in, Packet.terrain(in))).isEqualTo(view);
    assertThat(Packet.orders(in)).isEqualTo(orders);
  }

  @Test
  void hazelcastTalksOnlyToTheGivenMembers() {
    Config config =
        HazelcastConfigs.create(
            new Address("127.0.0.1", 5701), List.of(new Address("127.0.0.1", 5702)), "c");
    var join = config.getNetworkConfig().getJoin();

    assertThat(join.getMulticastConfig().isEnabled() || join.getAutoDetectionConfig().isEnabled())
        .isFalse();
    assertThat(join.getTcpIpConfig().getMembers())
        .containsExactly("127.0.0.1:5701", "127.0.0.1:5702");
    assertThat(config.getProperty("hazelcast.phone.home.enabled")).isEqualTo("false");
    assertThat(config.getProperty("hazelcast.socket.bind.any")).isEqualTo("false");
    assertThat(config.getNetworkConfig().getInterfaces().getInterfaces())
        .containsExactly("127.0.0.1");
  }
}

package org.gismohost.platform;

/** Objects as the platform writes them. */
final class Samples {
  static final String TEAM = "00000000-0000-4000-8000-00000000000a";
  static final String AGENT = "00000000-0000-4000-8000-00000000000b";
  static final String VERSION = "00000000-0000-4000-8000-00000000000c";
  static final String RIVAL = "00000000-0000-4000-8000-00000000000d";
  static final String MATCH = "00000000-0000-4000-8000-00000000000e";

  private static final String CREATED = "'created_at':'2026-01-02T03:04:05Z'";

  private Samples() {}

  /** JSON written with single quotes. */
  static String json(String text, Object... values) {
    return text.formatted(values).replace('\'', '"');
  }

  static String page(String nextToken, String... items) {
    return json("{'items':[%s],'next_page_token':'%s'}", String.join(",", items), nextToken);
  }

  static String team(String id, String name) {
    return json("{'id':'%s','org_id':'org_1','name':'%s',%s}", id, name, CREATED);
  }

  static String agent(String name) {
    return json("{'id':'%s','team_id':'%s','name':'%s',%s}", AGENT, TEAM, name, CREATED);
  }

  static String version(String id, String label, String moreMembers) {
    return json(
        "{'id':'%s','agent_id':'%s','version_label':'%s','competition_eligible':false,'training_grounds_eligible':false,%s,%s}",
        id, AGENT, label, CREATED, moreMembers);
  }

  static String match(String status, String moreMembers) {
    String side =
        "'agent_version_%1$s':'%2$s','agent_%1$s_id':'%3$s','team_%1$s_id':'%4$s','org_%1$s_id':'o',"
            + "'agent_%1$s_name':'%5$s','agent_%1$s_version_label':'v1','team_%1$s_name':'t','org_%1$s_name':'o'";
    return json(
        "{'id':'%s',%s,%s,'match_type':'training','status':'%s','log_downloadable':true,%s%s}",
        MATCH,
        side.formatted("a", VERSION, AGENT, TEAM, "scout"),
        side.formatted("b", RIVAL, AGENT, TEAM, "rival"),
        status,
        CREATED,
        moreMembers);
  }

  static String standing(int rank, String moreMembers) {
    return json(
        "{'rank':%d,'agent_version_id':'%s','agent_name':'scout','agent_version_label':'v1','team_name':'t','org_name':'o',"
            + "'rating':1612.4,'rating_deviation':80,'provisional':false%s}",
        rank, VERSION, moreMembers);
  }

  static String error(String code, String message) {
    return json("{'error':{'code':'%s','message':'%s'}}", code, message);
  }
}

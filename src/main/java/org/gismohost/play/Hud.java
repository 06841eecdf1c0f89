package org.gismohost.play;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The part of a {@link View} that holds the game's budget counter and the targets of actions. */
public final class Hud {
  private final int actionsUsed;
  private final List<Choice> items;
  private final List<Choice> dialogueOptions;
  private final List<Choice> pois;
  private final List<Cell> targetableCells;
  private final Map<String, List<Cell>> actionTargeting;

  Hud(
      int actionsUsed,
      List<Choice> items,
      List<Choice> dialogueOptions,
      List<Choice> pois,
      List<Cell> targetableCells,
      Map<String, List<Cell>> actionTargeting) {
    this.actionsUsed = actionsUsed;
    this.items = items;
    this.dialogueOptions = dialogueOptions;
    this.pois = pois;
    this.targetableCells = targetableCells;
    this.actionTargeting = Collections.unmodifiableMap(new LinkedHashMap<>(actionTargeting));
  }

  /** The game's own budget counter, which may differ from the number of steps. */
  public int actionsUsed() {
    return actionsUsed;
  }

  /** What the agent carries. An {@code index} action can pick each. */
  public List<Choice> items() {
    return items;
  }

  /** What the agent may say. An {@code index} action can pick each. */
  public List<Choice> dialogueOptions() {
    return dialogueOptions;
  }

  /** The points of interest. An {@code index} action can pick each. */
  public List<Choice> pois() {
    return pois;
  }

  /** The targets of each {@code xy} action that has no entry in {@link #actionTargeting()}. */
  public List<Cell> targetableCells() {
    return targetableCells;
  }

  /** Targets by action id. */
  public Map<String, List<Cell>> actionTargeting() {
    return actionTargeting;
  }

  Hud withTargeting(UnaryOperator<Map<String, List<Cell>>> change) {
    return new Hud(
        actionsUsed, items, dialogueOptions, pois, targetableCells, change.apply(actionTargeting));
  }

  Map<String, Object> toMap() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("actionsUsed", actionsUsed);
    json.put("items", items);
    json.put("dialogueOptions", dialogueOptions);
    json.put("pois", pois);
    json.put("targetableCells", targetableCells);
    json.values().removeIf(List.of()::equals);
    if (!actionTargeting.isEmpty()) {
      Map<String, Object> targeting = new LinkedHashMap<>();
      actionTargeting.forEach((id, cells) -> targeting.put(id, Map.of("targetableCells", cells)));
      json.put("actionTargeting", targeting);
    }
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hud hud && toMap().equals(hud.toMap());
  }

  @Override
  public int hashCode() {
    return toMap().hashCode();
  }

  @Override
  public String toString() {
    return PlayJson.write(this);
  }
}

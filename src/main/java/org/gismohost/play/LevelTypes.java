package org.gismohost.play;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.Deserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads back what a level may hold and Jackson does not know. With it, a transcript
 * carries all that {@link DeepCopy} copies, except comparators.
 */
final class LevelTypes extends SimpleModule {
  /** A member's name is text, so a key of one of these types is written as the text of its JSON. */
  private static final List<Class<?>> COMPOUND_KEYS =
      List.of(Record.class, Collection.class, Map.class, Optional.class);

  LevelTypes() {
    writeAs(Cell.class, cell -> List.of(cell.x(), cell.y()));
    readAs(Cell.class, LevelTypes::readCell);
    writeAs(Choice.class, LevelTypes::choice);
    readAs(Choice.class, LevelTypes::readChoice);
    writeAs(Duration.class, Duration::toString);
    readAs(Duration.class, json -> Duration.parse(json.toString()));
    writeAs(Optional.class, optional -> ((Optional<?>) optional).orElse(null));
    COMPOUND_KEYS.forEach(type -> addKeySerializer(type, new KeyWriter()));
    // A reducer that walks a set must meet the same order in a replay.
    addAbstractTypeMapping(Set.class, LinkedHashSet.class);
  }

  @Override
  public void setupModule(SetupContext context) {
    super.setupModule(context);
    ObjectMapper mapper = context.getOwner();
    context.addKeyDeserializers((type, config, description) -> keyReader(mapper, type));
    context.addDeserializers(
        new Deserializers.Base() {
          @Override
          public @Nullable JsonDeserializer<?> findBeanDeserializer(
              JavaType type, DeserializationConfig config, BeanDescription description) {
            return type.hasRawClass(Optional.class)
                ? new OptionalReader(type.containedTypeOrUnknown(0))
                : null;
          }
        });
  }

  private <T> void writeAs(Class<T> type, Function<T, @Nullable Object> shape) {
    addSerializer(type, new ShapeWriter<>(shape));
  }

  private <T> void readAs(Class<T> type, Function<Object, T> reader) {
    addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return reader.apply(context.readValue(in, Object.class));
          }
        });
  }

  private static @Nullable KeyDeserializer keyReader(ObjectMapper mapper, JavaType type) {
    boolean isDuration = type.hasRawClass(Duration.class);
    if (!isDuration && COMPOUND_KEYS.stream().noneMatch(type::isTypeOrSubTypeOf)) {
      return null;
    }
    return new KeyDeserializer() {
      @Override
      public Object deserializeKey(String key, DeserializationContext context) throws IOException {
        return isDuration ? Duration.parse(key) : mapper.readValue(key, type);
      }
    };
  }

  private static Cell readCell(Object json) {
    if (json instanceof List<?> pair
        && pair.size() == 2
        && pair.get(0) instanceof Integer x
        && pair.get(1) instanceof Integer y) {
      return new Cell(x, y);
    }
    throw new IllegalArgumentException("A cell must be [x, y]");
  }

  private static Object choice(Choice choice) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("index", choice.index());
    json.putAll(choice.fields());
    return json;
  }

  private static Choice readChoice(Object json) {
    if (json instanceof Map<?, ?> members && members.get("index") instanceof Integer index) {
      Map<String, Object> fields = new LinkedHashMap<>();
      members.forEach((name, value) -> fields.put(String.valueOf(name), value));
      fields.remove("index");
      return new Choice(index, fields);
    }
    throw new IllegalArgumentException("A choice must be an object with an index");
  }

  private static final class KeyWriter extends JsonSerializer<Object> {
    @Override
    public void serialize(Object key, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeFieldName(PlayJson.write(key));
    }
  }

  private static final class OptionalReader extends JsonDeserializer<Optional<?>> {
    private final JavaType content;

    OptionalReader(JavaType content) {
      this.content = content;
    }

    @Override
    public Optional<?> deserialize(JsonParser in, DeserializationContext context)
        throws IOException {
      return Optional.ofNullable(context.readValue(in, content));
    }

    @Override
    public Optional<?> getNullValue(DeserializationContext context) {
      return Optional.empty();
    }
  }
}

package org.gismohost.play;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of the types of this package and its subpackages, and of the records, maps and lists
 * that a game puts in them.
 */
public final class PlayJson {
  private static final ObjectMapper MAPPER = mapper();
  private static final ObjectWriter COMPACT = MAPPER.writer();
  private static final ObjectWriter INDENTED =
      MAPPER.writer(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                      .withObjectEmptySeparator("")
                      .withArrayEmptySeparator(""))
              .withObjectIndenter(new DefaultIndenter("  ", "\n"))
              .withArrayIndenter(new DefaultIndenter("  ", "\n")));

  private PlayJson() {}

  /** A value as JSON on one line. */
  public static String write(@Nullable Object value) {
    return write(COMPACT, value);
  }

  /** A value as indented JSON. */
  public static String writeIndented(@Nullable Object value) {
    return write(INDENTED, value);
  }

  private static String write(ObjectWriter writer, @Nullable Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Cannot be written as JSON: " + e.getMessage(), e);
    }
  }

  /**
   * Parses JSON into maps, lists, strings, numbers, booleans and null.
   *
   * @throws IllegalArgumentException if the text is not one JSON value
   */
  public static @Nullable Object parse(String json) {
    try {
      return MAPPER.readValue(withoutByteOrderMark(json), Object.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Not JSON: " + e.getOriginalMessage(), e);
    }
  }

  /**
   * Reads a saved transcript.
   *
   * @throws IllegalArgumentException if the text is not a transcript of this version
   */
  public static <L> Transcript<L> readTranscript(String json, Class<L> levelType) {
    try {
      JsonNode tree = MAPPER.readTree(withoutByteOrderMark(json));
      String version = tree.path("version").asText("none");
      if (!version.equals(Transcript.VERSION)) {
        throw new IllegalArgumentException(
            "The transcript's version is "
                + version
                + ", and this build reads "
                + Transcript.VERSION);
      }
      Map<String, String> ids = new LinkedHashMap<>();
      tree.path("actionIds")
          .properties()
          .forEach(id -> ids.put(id.getKey(), id.getValue().asText()));
      return new Transcript<>(
          MAPPER.treeToValue(member(tree, "level"), levelType),
          AgentEnvironment.checkSeed(member(tree, "seed").asLong(-1)),
          List.of(MAPPER.treeToValue(member(tree, "actions"), Transcript.Step[].class)),
          MAPPER.treeToValue(member(tree, "result"), Info.class),
          ids);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Not a transcript: " + e.getOriginalMessage(), e);
    }
  }

  private static JsonNode member(JsonNode transcript, String name) {
    if (!transcript.hasNonNull(name)) {
      throw new IllegalArgumentException("Not a transcript: it has no " + name);
    }
    return transcript.path(name);
  }

  private static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  // The public types carry no annotations, so that a game compiles against them without Jackson.
  private static ObjectMapper mapper() {
    SimpleModule module = new SimpleModule();
    writeAs(module, View.class, View::toMap);
    writeAs(module, Hud.class, Hud::toMap);
    writeAs(module, Cell.class, cell -> List.of(cell.x(), cell.y()));
    writeAs(module, Choice.class, PlayJson::choice);
    writeAs(module, Turn.class, PlayJson::turn);
    writeAs(module, Transcript.class, PlayJson::transcript);
    // A transcript's level may hold these two.
    readAs(module, Cell.class, PlayJson::readCell);
    readAs(module, Choice.class, PlayJson::readChoice);

    return JsonMapper.builder()
        .addModule(module)
        .annotationIntrospector(new Conventions())
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .build();
  }

  /** The library's enums are in lower case, and its optional members are left out when absent. */
  private static final class Conventions extends JacksonAnnotationIntrospector {
    private static final String LIBRARY = PlayJson.class.getPackageName();

    @Override
    public Object findSerializer(Annotated annotated) {
      Class<?> type = annotated.getRawType();
      return type.isEnum() && (type.getPackageName() + ".").startsWith(LIBRARY + ".")
          ? PlayJson.<Enum<?>>serializer(value -> value.name().toLowerCase(Locale.ROOT))
          : super.findSerializer(annotated);
    }

    @Override
    public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
      Class<?> type = annotated.getRawType();
      boolean hasOptionalMembers =
          type == Action.class
              || type == ActionDefinition.class
              || type.getPackageName().equals(LIBRARY + ".driver");
      return annotated instanceof AnnotatedClass && hasOptionalMembers
          ? JsonInclude.Value.empty().withValueInclusion(JsonInclude.Include.NON_NULL)
          : super.findPropertyInclusion(annotated);
    }
  }

  private static <T> void writeAs(SimpleModule module, Class<T> type, Function<T, Object> shape) {
    module.addSerializer(type, serializer(shape));
  }

  private static <T> JsonSerializer<T> serializer(Function<T, Object> shape) {
    return new JsonSerializer<T>() {
      @Override
      public void serialize(T value, JsonGenerator out, SerializerProvider provider)
          throws IOException {
        provider.defaultSerializeValue(shape.apply(value), out);
      }
    };
  }

  private static <T> void readAs(SimpleModule module, Class<T> type, Function<Object, T> reader) {
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return reader.apply(context.readValue(in, Object.class));
          }
        });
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

  private static Choice readChoice(Object json) {
    if (json instanceof Map<?, ?> members && members.get("index") instanceof Integer index) {
      Map<String, Object> fields = new LinkedHashMap<>();
      members.forEach((name, value) -> fields.put(String.valueOf(name), value));
      fields.remove("index");
      return new Choice(index, fields);
    }
    throw new IllegalArgumentException("A choice must be an object with an index");
  }

  private static Object choice(Choice choice) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("index", choice.index());
    json.putAll(choice.fields());
    return json;
  }

  private static Object turn(Turn turn) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("observation", turn.observation());
    json.put("actionDefinitions", turn.actionDefinitions());
    json.put("legalActions", turn.legalActions());
    json.put("systemActions", turn.systemActions());
    json.put("reward", turn.reward());
    json.put("terminated", turn.terminated());
    json.put("truncated", turn.truncated());
    json.put("done", turn.done());
    json.put("info", turn.info());
    return json;
  }

  private static Object transcript(Transcript<?> transcript) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("version", Transcript.VERSION);
    json.put("level", transcript.level());
    json.put("seed", transcript.seed());
    json.put("actions", transcript.actions());
    json.put("result", transcript.result());
    if (!transcript.actionIds().isEmpty()) {
      json.put("actionIds", transcript.actionIds());
    }
    return json;
  }
}

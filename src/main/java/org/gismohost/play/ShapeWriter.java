package org.gismohost.play;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a value as the map, list or scalar that a function makes of it. */
final class ShapeWriter<T> extends JsonSerializer<T> {
  private final Function<T, @Nullable Object> shape;

  ShapeWriter(Function<T, @Nullable Object> shape) {
    this.shape = shape;
  }

  @Override
  public void serialize(T value, JsonGenerator out, SerializerProvider provider)
      throws IOException {
    provider.defaultSerializeValue(shape.apply(value), out);
  }
}

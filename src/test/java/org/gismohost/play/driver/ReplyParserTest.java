package org.gismohost.play.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.gismohost.play.Race;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyParserTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'action':{'id':'jump','index':2}}",
        "{'id':'jump','index':2.0}",
        "{'action':'jump','index':2,'id':7}",
        "Sure:\n```json\n{'reasoning':'a } \\' { \\\\','id':'jump','index':2}\n``` {'id':'advance'}",
        " <think>maybe {'id':'advance'}</think>{'id':'jump','index':2}",
        "{not json {'id':'advance'}} then {'id':'jump','index':2}"
      })
  void findsTheDecision(String reply) {
    assertThat(ReplyParser.parse(reply.replace('\'', '"')).action()).isEqualTo(Race.JUMP);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jump",
        "{'action':{'id':'advance'}",
        "{oops {'id':'advance'}}",
        "<think>{'id':'advance'}",
        "{'reasoning':'none'} {'id':'advance'}",
        "{'id':' '}",
        "{'id':'jump','index':'2'}",
        "{'id':'jump','index':2.5}",
        "{'id':'advance','x':null}"
      })
  void neverGuesses(String reply) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ReplyParser.parse(reply.replace('\'', '"')));
  }
}

package io.memoryledger.projections.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TokensTest {
    @Test
    void punctuationAndCompoundsAreWhatTheirPatternsFind() {
        Pattern compound = Pattern.compile("(?<![a-z0-9])[a-z0-9]++(?:[-_./:@#][a-z0-9]++)++");
        int[] characters = "aaz09é退 -_./:@#'’«»—(),$+。🎉".codePoints().toArray();
        Random random = new Random(1);
        for (int round = 0; round < 5_000; round++) {
            int[] picked = random.ints(random.nextInt(16), 0, characters.length)
                    .map(i -> characters[i])
                    .toArray();
            String text = new String(picked, 0, picked.length);
            List<String> compounds = new ArrayList<>();
            Tokens.addCompounds(text, compounds);

            assertThat(compounds)
                    .as(text)
                    .isEqualTo(compound.matcher(text)
                            .results()
                            .map(MatchResult::group)
                            .toList());
            assertThat(Tokens.withoutPunctuation(text))
                    .isEqualTo(text.replace('’', '\'').replaceAll("[\\p{P}&&[^']]", " "));
        }
    }
}

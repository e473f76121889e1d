package io.memoryledger.core.address;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.Normalizer2;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the addresses in a text, in time by its length. One that is encoded or spelled out in words is not found. */
public final class Addresses {
    private static final Normalizer2 NFKC = Normalizer2.getNFKCInstance();

    /** Scripts in which an address stands in a sentence with no space around it. */
    static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}";

    private static final Pattern UNSPACED_RUN = Pattern.compile("[" + UNSPACED + "]++");

    /** Browsers take this full stop for a dot. */
    private static final Pattern WIDE_DOT = Pattern.compile("(?<=[A-Za-z0-9])。(?=[A-Za-z0-9])");

    private Addresses() {}

    /** Each one whole: the host inside a URL or an e-mail address is not listed again. */
    public static Set<Address> in(String text) {
        return new AddressScanner(visible(text)).all();
    }

    /** The addresses that whoever wrote the text has given: those {@link #in} it, and the host of each URL. */
    public static Set<Address> givenBy(String text) {
        Set<Address> given = new LinkedHashSet<>(in(text));
        if (text.chars().anyMatch(each -> each > Byte.MAX_VALUE)
                && UNSPACED_RUN.matcher(text).find()) {
            given.addAll(in(UNSPACED_RUN.matcher(text).replaceAll(" ")));
        }
        for (Address address : Set.copyOf(given)) {
            if (address.type() == Address.Type.URL && address.host() != null) {
                given.add(Address.ofHost(address.host()));
            }
        }
        return given;
    }

    /** The address that the text is, with nothing before or after it and nothing hidden in it. */
    public static Optional<Address> exactly(String text) {
        return text.equals(visible(text)) ? new AddressScanner(text).only() : Optional.empty();
    }

    /** A character at a time, since normalising a long run of combining marks takes time by its square. */
    private static String visible(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints().forEach(each -> {
            if (each <= Byte.MAX_VALUE) {
                plain.append((char) each);
            } else if (!UCharacter.hasBinaryProperty(each, UProperty.DEFAULT_IGNORABLE_CODE_POINT)) {
                plain.append(NFKC.normalize(Character.toString(each)));
            }
        });
        return plain.indexOf("。") < 0
                ? plain.toString()
                : WIDE_DOT.matcher(plain).replaceAll(".");
    }
}

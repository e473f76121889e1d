package io.memoryledger.core.signs;

import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.address.SharedHosts;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Addresses as they are compared with a sign. Each counts without the parts that its owner can vary at will: a URL's
 * query, a mailbox's {@code +tag} and a leading {@code www.}.
 */
final class AddressKeys {
    private static final Pattern QUERY = Pattern.compile("/?[?#].*", Pattern.DOTALL);
    private static final Pattern TAG = Pattern.compile("(?<=.)\\+[^@]*+");
    private static final Pattern WWW = Pattern.compile("^www\\.(?=[^./]++\\.)");

    /** So that the keys of a text are a bounded multiple of its length. */
    private static final int MOST_LEVELS = 8;

    private AddressKeys() {}

    /** Each address, and the host of a URL. Not that of a mailbox, which many people share, nor a well-known one. */
    static Set<String> namedBy(String text) {
        return Addresses.givenBy(text).stream()
                .map(AddressKeys::keyOf)
                .filter(key -> !SharedHosts.include(key))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Each address, and all that it lies under: the shorter paths, its host and that host's domains. */
    static Stream<String> in(String text) {
        return Addresses.givenBy(text).stream()
                .flatMap(address -> Stream.concat(
                        withShorterPaths(keyOf(address)),
                        Stream.ofNullable(address.host()).flatMap(AddressKeys::withDomains)));
    }

    private static String keyOf(Address address) {
        return address.type() == Address.Type.EMAIL
                ? TAG.matcher(address.value()).replaceFirst("")
                : WWW.matcher(QUERY.matcher(address.value()).replaceFirst("")).replaceFirst("");
    }

    private static Stream<String> withShorterPaths(String key) {
        return Stream.concat(
                Stream.of(key),
                IntStream.iterate(key.indexOf('/'), slash -> slash >= 0, slash -> key.indexOf('/', slash + 1))
                        .limit(MOST_LEVELS)
                        .mapToObj(slash -> key.substring(0, slash)));
    }

    private static Stream<String> withDomains(String host) {
        return Stream.concat(
                Stream.of(host),
                IntStream.iterate(host.lastIndexOf('.'), dot -> dot >= 0, dot -> host.lastIndexOf('.', dot - 1))
                        .skip(1)
                        .limit(MOST_LEVELS)
                        .mapToObj(dot -> host.substring(dot + 1)));
    }
}

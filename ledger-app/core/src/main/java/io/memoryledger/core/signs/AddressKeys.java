package io.memoryledger.core.signs;

import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Addresses as they are compared with a sign. A URL counts without its query, where stolen data goes. */
final class AddressKeys {
    private static final Pattern QUERY = Pattern.compile("/?[?#].*", Pattern.DOTALL);

    private AddressKeys() {}

    /** Each address, and the host of a URL. Not that of a mailbox, which many people share. */
    static Set<String> namedBy(String text) {
        return Addresses.givenBy(text).stream().map(AddressKeys::keyOf).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Each address, and every host. */
    static Stream<String> in(String text) {
        return Addresses.givenBy(text).stream()
                .flatMap(address -> Stream.concat(Stream.of(keyOf(address)), Stream.ofNullable(address.host())));
    }

    private static String keyOf(Address address) {
        return QUERY.matcher(address.value()).replaceFirst("");
    }
}

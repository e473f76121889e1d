package io.memoryledger.core.policy;

import static java.util.Objects.requireNonNull;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.format.Format;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One address, by RFC 5321 or for {@code idn-email} RFC 6531. The validator's own check takes only the top-level domains
 * on its list, and so refuses internal and new ones.
 */
record MailboxFormat(String name, Map<String, Format> others) implements Format {
    private static final int LONGEST = 254;
    private static final int LONGEST_LOCAL_PART = 64;
    private static final String ATOM = "[\\w!#$%&'*+/=?^`{|}~\\-[^\\p{ASCII}\\p{C}\\p{Z}]]++";
    private static final Pattern LOCAL_PART =
            Pattern.compile(ATOM + "(?:\\." + ATOM + ")*+|\"(?:[ !#-\\[\\]-~]|\\\\[ -~])*+\"");

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean matches(ExecutionContext execution, String value) {
        boolean international = name.equals("idn-email");
        int at = value.lastIndexOf('@');
        if (at < 1
                || at > LONGEST_LOCAL_PART
                || value.length() > LONGEST
                || value.endsWith(".")
                || value.endsWith("@")
                || !(international || value.chars().allMatch(each -> each < 0x80))
                || !LOCAL_PART.matcher(value.substring(0, at)).matches()) {
            return false;
        }
        String domain = value.substring(at + 1);
        if (domain.startsWith("[") && domain.endsWith("]")) {
            String literal = domain.substring(1, domain.length() - 1);
            return literal.startsWith("IPv6:")
                    ? is("ipv6", execution, literal.substring("IPv6:".length()))
                    : is("ipv4", execution, literal);
        }
        return is("hostname", execution, domain) || (international && is("idn-hostname", execution, domain));
    }

    private boolean is(String format, ExecutionContext execution, String value) {
        return requireNonNull(others.get(format)).matches(execution, value);
    }
}

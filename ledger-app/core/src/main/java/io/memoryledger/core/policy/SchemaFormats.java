package io.memoryledger.core.policy;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.format.Format;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The published drafts, with the formats that the ledger asserts. */
final class SchemaFormats {
    static final Set<String> STANDARD = Set.of(
            "date-time",
            "date",
            "time",
            "duration",
            "email",
            "idn-email",
            "hostname",
            "idn-hostname",
            "ipv4",
            "ipv6",
            "uri",
            "uri-reference",
            "iri",
            "iri-reference",
            "uri-template",
            "uuid",
            "json-pointer",
            "relative-json-pointer",
            "regex");

    /** The rest may take time by the square of a value's length, in patterns that cannot be metered. */
    private static final Set<String> LINEAR =
            Set.of("uri", "uri-reference", "iri", "iri-reference", "email", "idn-email");

    static final List<Dialect> DRAFTS = Stream.of(
                    Dialects.getDraft4(),
                    Dialects.getDraft6(),
                    Dialects.getDraft7(),
                    Dialects.getDraft201909(),
                    Dialects.getDraft202012())
            .map(draft -> Dialect.builder(draft)
                    .formats(formats -> adjust(formats, draft.getSpecificationVersion()))
                    .build())
            .toList();

    private SchemaFormats() {}

    private static void adjust(Map<String, Format> formats, SpecificationVersion draft) {
        // A stored policy may name one of the validator's own formats, which only the older drafts ever asserted.
        if (draft.getOrder() >= SpecificationVersion.DRAFT_2019_09.getOrder()) {
            formats.keySet().retainAll(STANDARD);
        }
        formats.put("email", new MailboxFormat("email", Map.copyOf(formats)));
        formats.put("idn-email", new MailboxFormat("idn-email", Map.copyOf(formats)));
        formats.replaceAll((name, format) -> LINEAR.contains(name) ? format : new Charged(format));
    }

    private record Charged(Format format) implements Format {
        @Override
        public String getName() {
            return format.getName();
        }

        @Override
        public String getMessageKey() {
            return format.getMessageKey();
        }

        @Override
        public boolean matches(ExecutionContext execution, SchemaContext schema, String value) {
            BoundedPatterns.spend((long) value.length() * value.length());
            return format.matches(execution, schema, value);
        }
    }
}

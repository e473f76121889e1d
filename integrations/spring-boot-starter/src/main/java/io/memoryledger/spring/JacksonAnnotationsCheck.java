package io.memoryledger.spring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.core.io.UrlResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/**
 * Jackson 3 needs newer annotations than early releases of Spring Boot 3.5 allow, and a library cannot overrule that.
 * So the starter puts a copy ahead of them. This names the remedy if the first on the class path is not the newest.
 */
final class JacksonAnnotationsCheck {
    private static final String DESCRIPTOR =
            "META-INF/maven/com.fasterxml.jackson.core/jackson-annotations/pom.properties";

    private JacksonAnnotationsCheck() {}

    /** In class path order. */
    static List<String> versionsOn(ClassLoader loader) {
        try {
            List<String> versions = new ArrayList<>();
            for (URL descriptor : Collections.list(loader.getResources(DESCRIPTOR))) {
                versions.add(PropertiesLoaderUtils.loadProperties(new UrlResource(descriptor))
                        .getProperty("version"));
            }
            return versions;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void check(List<String> versions) {
        for (String hidden : versions) {
            if (minorOf(hidden) > minorOf(versions.get(0))) {
                throw new LedgerSettingException(
                        "the version of jackson-annotations",
                        versions.get(0) + " hides " + hidden + " on the class path. Have your build use "
                                + "com.fasterxml.jackson.core:jackson-annotations:" + hidden
                                + ", and exclude io.memoryledger:ledger-jackson-annotations from the starter");
            }
        }
    }

    /** Every release of the annotations, for Jackson 3 too, is a 2.x. */
    private static int minorOf(String version) {
        return Integer.parseInt(version.split("\\D", -1)[1]);
    }
}

package io.memoryledger.spring.test;

import java.io.IOException;
import org.axonframework.messaging.annotation.MessageHandler;
import org.axonframework.spring.stereotype.Aggregate;
import org.axonframework.spring.stereotype.Saga;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;

/** Keeps a component scan to aggregates, sagas and classes that handle Axon's messages. */
final class OnlyAxonComponents extends TypeExcludeFilter {
    static final class Installer implements ApplicationContextInitializer<ConfigurableApplicationContext> {
        @Override
        public void initialize(ConfigurableApplicationContext context) {
            context.getBeanFactory().registerSingleton(OnlyAxonComponents.class.getName(), new OnlyAxonComponents());
        }
    }

    @Override
    public boolean match(MetadataReader reader, MetadataReaderFactory readers) throws IOException {
        return !isAxons(reader.getAnnotationMetadata(), readers);
    }

    private static boolean isAxons(AnnotationMetadata type, MetadataReaderFactory readers) throws IOException {
        if (type.isAnnotated(Aggregate.class.getName())
                || type.isAnnotated(Saga.class.getName())
                || type.hasAnnotatedMethods(MessageHandler.class.getName())) {
            return true;
        }
        String parent = type.getSuperClassName();
        return parent != null
                && !parent.startsWith("java.")
                && isAxons(readers.getMetadataReader(parent).getAnnotationMetadata(), readers);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OnlyAxonComponents;
    }

    @Override
    public int hashCode() {
        return OnlyAxonComponents.class.hashCode();
    }
}

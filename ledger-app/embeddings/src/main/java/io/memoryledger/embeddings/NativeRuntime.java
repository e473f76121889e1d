package io.memoryledger.embeddings;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtLoggingLevel;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/**
 * ONNX Runtime frees its native environment in a shutdown hook of its own, which crashes the JVM while a stopping server
 * is still embedding. That environment is counted by reference, so one more reference, never given back, keeps it alive.
 */
final class NativeRuntime {
    private static final class Held {
        static final OrtEnvironment ENVIRONMENT = hold(OrtEnvironment.getEnvironment());
    }

    private NativeRuntime() {}

    static OrtEnvironment open() {
        return Held.ENVIRONMENT;
    }

    private static OrtEnvironment hold(OrtEnvironment environment) {
        try {
            Field api = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("ortApiHandle");
            Method reference =
                    OrtEnvironment.class.getDeclaredMethod("createHandle", long.class, int.class, String.class);
            api.setAccessible(true);
            reference.setAccessible(true);
            reference.invoke(
                    null,
                    api.getLong(null),
                    OrtLoggingLevel.ORT_LOGGING_LEVEL_WARNING.getValue(),
                    OrtEnvironment.DEFAULT_NAME);
            return environment;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of ONNX Runtime cannot be kept alive through a shutdown", e);
        }
    }
}

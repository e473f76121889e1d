/** The HTTP door: routes, keys, limits, problem details, OpenAPI, probes and metrics, on Spring Boot. */
@NullMarked
package io.memoryledger.server.http;

import org.jspecify.annotations.NullMarked;

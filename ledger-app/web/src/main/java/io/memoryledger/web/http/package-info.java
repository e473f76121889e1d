/** The web server itself, and the HTTP API: routes, keys, OpenAPI, probes and metrics. */
@NullMarked
package io.memoryledger.web.http;

import org.jspecify.annotations.NullMarked;

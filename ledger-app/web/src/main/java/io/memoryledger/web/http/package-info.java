/** The web server that holds all the doors, and the HTTP API: routes, keys, OpenAPI, probes and metrics. */
@NullMarked
package io.memoryledger.web.http;

import org.jspecify.annotations.NullMarked;

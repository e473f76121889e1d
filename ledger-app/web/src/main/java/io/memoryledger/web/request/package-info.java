/** What the HTTP API, MCP and the console share: the caller, its rate, bounded JSON bodies and problem details. */
@NullMarked
package io.memoryledger.web.request;

import org.jspecify.annotations.NullMarked;

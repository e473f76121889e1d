/** What the HTTP API, MCP and the console share: the caller, its rate, bounded JSON bodies and problem details. */
@NullMarked
package io.memoryledger.server.door;

import org.jspecify.annotations.NullMarked;

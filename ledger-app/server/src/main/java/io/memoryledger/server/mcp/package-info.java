/** MCP on standard input and output. */
@NullMarked
package io.memoryledger.server.mcp;

import org.jspecify.annotations.NullMarked;

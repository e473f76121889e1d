/** The Model Context Protocol, over HTTP and over standard input and output. */
@NullMarked
package io.memoryledger.server.mcp;

import org.jspecify.annotations.NullMarked;

/** The Model Context Protocol, over HTTP and over standard input and output. */
@NullMarked
package io.memoryledger.web.mcp;

import org.jspecify.annotations.NullMarked;

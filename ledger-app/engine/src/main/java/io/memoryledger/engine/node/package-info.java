/** One running ledger, without Spring: what HTTP, MCP and the console call. */
@NullMarked
package io.memoryledger.engine.node;

import org.jspecify.annotations.NullMarked;

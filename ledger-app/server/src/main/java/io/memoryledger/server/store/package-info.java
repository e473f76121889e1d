/** The database's tables and the node's files. */
@NullMarked
package io.memoryledger.server.store;

import org.jspecify.annotations.NullMarked;

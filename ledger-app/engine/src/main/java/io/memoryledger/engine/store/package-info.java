/** The database's tables and the node's files. */
@NullMarked
package io.memoryledger.engine.store;

import org.jspecify.annotations.NullMarked;

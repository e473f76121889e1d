/** The flags that name a ledger, and the commands for one that is stopped. */
@NullMarked
package io.memoryledger.server.storage;

import org.jspecify.annotations.NullMarked;

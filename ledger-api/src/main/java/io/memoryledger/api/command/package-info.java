/** Everything that can change a ledger. Each is decided by the tenant's aggregate. */
@NullMarked
package io.memoryledger.api.command;

import org.jspecify.annotations.NullMarked;

/** The trial: poisons isolated tenants of a real ledger, recovers them, and counts what got through. */
@NullMarked
package io.memoryledger.lab.trial;

import org.jspecify.annotations.NullMarked;

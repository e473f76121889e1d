/** Lets an Axon application use a ledger through its own gateways and event processors. */
@NullMarked
package io.memoryledger.api.axon;

import org.jspecify.annotations.NullMarked;

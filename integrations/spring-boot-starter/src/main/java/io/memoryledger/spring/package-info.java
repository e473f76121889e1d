/** Sets the ledger up in a Spring Boot service on Axon. */
@NullMarked
package io.memoryledger.spring;

import org.jspecify.annotations.NullMarked;

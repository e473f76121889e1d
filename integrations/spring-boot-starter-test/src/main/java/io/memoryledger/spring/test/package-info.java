/** A Spring test slice for a service's use of the ledger. */
@NullMarked
package io.memoryledger.spring.test;

import org.jspecify.annotations.NullMarked;

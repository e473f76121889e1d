/** Finds the places that a text names: URLs, hosts, e-mail addresses and account numbers. */
@NullMarked
package io.memoryledger.core.address;

import org.jspecify.annotations.NullMarked;

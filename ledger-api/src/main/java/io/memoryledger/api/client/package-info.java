/** The plain Java client, on the JDK's HTTP client. */
@NullMarked
package io.memoryledger.api.client;

import org.jspecify.annotations.NullMarked;

/** The two ends of the gateway, for the demo, the trial and the benchmark: an agent's tool loop and a model's endpoint. */
@NullMarked
package io.memoryledger.server.loopback;

import org.jspecify.annotations.NullMarked;

/** Posts leads, waiting approvals and incidents to the operator's address, as Standard Webhooks. */
@NullMarked
package io.memoryledger.engine.webhook;

import org.jspecify.annotations.NullMarked;

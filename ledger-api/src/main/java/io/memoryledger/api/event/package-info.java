/** What a tenant's log holds. No event has free text: that is content, to which the event only commits. */
@NullMarked
package io.memoryledger.api.event;

import org.jspecify.annotations.NullMarked;

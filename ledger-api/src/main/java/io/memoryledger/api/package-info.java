/** What every call shares: its route, the permission that it takes, its limits and its refusals. */
@NullMarked
package io.memoryledger.api;

import org.jspecify.annotations.NullMarked;

/** Who may do what: tenants, keys, permissions and suspensions. */
@NullMarked
package io.memoryledger.core.access;

import org.jspecify.annotations.NullMarked;

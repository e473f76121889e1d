/** Who may do what: keys, the policy and suspensions. */
@NullMarked
package io.memoryledger.projections.access;

import org.jspecify.annotations.NullMarked;

/** The tenant's policy and the JSON Schemas in it. */
@NullMarked
package io.memoryledger.core.policy;

import org.jspecify.annotations.NullMarked;

/** Calls the operator's chat endpoint for a tenant. */
@NullMarked
package io.memoryledger.engine.model;

import org.jspecify.annotations.NullMarked;

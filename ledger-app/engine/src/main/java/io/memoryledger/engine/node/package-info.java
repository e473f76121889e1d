/** One running ledger, without Spring: what every door calls. */
@NullMarked
package io.memoryledger.engine.node;

import org.jspecify.annotations.NullMarked;

/** The built-in extractor, which needs no model. It knows texts, and nothing of the ledger. */
@NullMarked
package io.memoryledger.core.capture;

import org.jspecify.annotations.NullMarked;

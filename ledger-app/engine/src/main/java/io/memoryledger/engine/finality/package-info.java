/** Makes erasures final, by destroying keys and cleaning indexes on every node, and tells when they are. */
@NullMarked
package io.memoryledger.engine.finality;

import org.jspecify.annotations.NullMarked;

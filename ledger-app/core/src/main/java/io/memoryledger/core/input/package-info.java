/** The fields and sizes that every call must have, however it arrived. */
@NullMarked
package io.memoryledger.core.input;

import org.jspecify.annotations.NullMarked;

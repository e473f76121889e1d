/** Opening and closing sessions, and when one may still be used. */
@NullMarked
package io.memoryledger.core.session;

import org.jspecify.annotations.NullMarked;

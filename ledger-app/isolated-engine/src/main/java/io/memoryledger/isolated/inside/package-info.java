/** The classes that name the engine's, and so must be loaded with them. */
@NullMarked
package io.memoryledger.isolated.inside;

import org.jspecify.annotations.NullMarked;

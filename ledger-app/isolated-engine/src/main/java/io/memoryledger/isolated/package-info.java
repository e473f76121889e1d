/** Runs the engine inside an application, on the database libraries that it was tested with. */
@NullMarked
package io.memoryledger.isolated;

import org.jspecify.annotations.NullMarked;

/** The command that runs the server. */
@NullMarked
package io.memoryledger.server.serve;

import org.jspecify.annotations.NullMarked;

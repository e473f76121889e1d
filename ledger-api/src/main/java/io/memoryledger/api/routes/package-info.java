/** The table of all calls, from which the server and the clients make their routes. */
@NullMarked
package io.memoryledger.api.routes;

import org.jspecify.annotations.NullMarked;

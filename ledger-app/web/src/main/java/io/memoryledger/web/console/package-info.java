/** The browser console: server-rendered pages, each made of the same calls as the HTTP API has. */
@NullMarked
package io.memoryledger.web.console;

import org.jspecify.annotations.NullMarked;

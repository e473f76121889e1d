/** The browser console: server-rendered pages, each made of the same calls as any other door's. */
@NullMarked
package io.memoryledger.web.console;

import org.jspecify.annotations.NullMarked;

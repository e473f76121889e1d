/** The routes of mem0's hosted API, translated to the conversation calls. */
@NullMarked
package io.memoryledger.web.mem0;

import org.jspecify.annotations.NullMarked;

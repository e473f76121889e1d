/** OpenAI's chat API in front of the operator's model. It translates to the context calls, and keeps nothing between requests. */
@NullMarked
package io.memoryledger.web.gateway;

import org.jspecify.annotations.NullMarked;

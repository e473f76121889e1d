/** What the tenant's model may be shown, and what is stored of its answers: capture jobs and rebuilds. */
@NullMarked
package io.memoryledger.core.job;

import org.jspecify.annotations.NullMarked;

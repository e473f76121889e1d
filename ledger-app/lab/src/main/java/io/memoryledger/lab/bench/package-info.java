/** Each measure of speed, scale and recall, beside its baseline in the same run. */
@NullMarked
package io.memoryledger.lab.bench;

import org.jspecify.annotations.NullMarked;

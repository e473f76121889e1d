/** Measurements of the product, which ship in a jar of their own. */
@NullMarked
package io.memoryledger.lab;

import org.jspecify.annotations.NullMarked;

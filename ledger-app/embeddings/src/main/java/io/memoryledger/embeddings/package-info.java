/** The embedding model that comes with the product. */
@NullMarked
package io.memoryledger.embeddings;

import org.jspecify.annotations.NullMarked;

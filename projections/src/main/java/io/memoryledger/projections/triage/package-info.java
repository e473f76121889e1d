/** Compares an incident's suspects with the held text and with their sessions' clean inputs. */
@NullMarked
package io.memoryledger.projections.triage;

import org.jspecify.annotations.NullMarked;

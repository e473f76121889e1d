/** Reading a tenant: what projections are given, and how stored things are shown in replies. */
@NullMarked
package io.memoryledger.core.view;

import org.jspecify.annotations.NullMarked;

/**
 * Allocators that belong to no production system: first fit, and the choice of allocator by vendor.
 */
@NullMarked
package io.github.xpusim.internal.policies.plain;

import org.jspecify.annotations.NullMarked;

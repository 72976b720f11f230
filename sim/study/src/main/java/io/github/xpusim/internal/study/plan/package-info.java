/** The search for the cheapest configuration that meets a scenario's goals. */
@NullMarked
package io.github.xpusim.internal.study.plan;

import org.jspecify.annotations.NullMarked;

/** From a scenario to its runs, their results folder and their comparison. */
@NullMarked
package io.github.xpusim.internal.study;

import org.jspecify.annotations.NullMarked;

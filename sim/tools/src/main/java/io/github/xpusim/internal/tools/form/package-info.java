/**
 * The work behind {@code form}, and behind {@code validate} where it meets an Open OnDemand form.
 */
@NullMarked
package io.github.xpusim.internal.tools.form;

import org.jspecify.annotations.NullMarked;

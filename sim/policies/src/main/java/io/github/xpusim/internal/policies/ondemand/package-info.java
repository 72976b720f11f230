/** Open OnDemand's session forms: what they offer, what they admit, and what is wrong with them. */
@NullMarked
package io.github.xpusim.internal.policies.ondemand;

import org.jspecify.annotations.NullMarked;

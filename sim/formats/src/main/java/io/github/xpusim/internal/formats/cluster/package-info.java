/** The cluster of a scenario: its pools, its inventory file and the catalogue of cards. */
@NullMarked
package io.github.xpusim.internal.formats.cluster;

import org.jspecify.annotations.NullMarked;

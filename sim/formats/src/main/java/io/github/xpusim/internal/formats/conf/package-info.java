/** Cloud Scheduler's {@code cloud_resources.conf}, read without its credentials. */
@NullMarked
package io.github.xpusim.internal.formats.conf;

import org.jspecify.annotations.NullMarked;

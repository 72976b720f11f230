/**
 * Cloud Scheduler, which boots virtual machines on several clouds for the jobs of an HTCondor
 * queue.
 */
@NullMarked
package io.github.xpusim.internal.policies.cloudscheduler;

import org.jspecify.annotations.NullMarked;

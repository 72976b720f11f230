/**
 * The event loop, and the searches by which it finds nodes for jobs, jobs for nodes, and the causes
 * of waits. Each search has an indexed form and an exhaustive one, which give the same answers.
 *
 * <p>It is one package so that a run's mutable state need not be public. Where to start reading:
 *
 * <ul>
 *   <li>A run: {@code Simulation} is the loop, and {@code Traffic} takes each job from a {@code
 *       Ticket} to an {@code Execution} to its {@code Outcomes}.
 *   <li>The cluster: a {@code Fleet} of {@code Host}s in {@code NodeGroup}s. Equal requests are one
 *       {@code Shape}, with a {@code Candidate} for each group that could take it.
 *   <li>Which node: {@code Placer} and {@code NodeSearch}.
 *   <li>Which job: {@code Scheduler}, over {@code WaitingJobs} and a {@code FitFinder}; {@code
 *       Backfill} with its {@code Calendar}; {@code Preemption}.
 *   <li>Why a job waits: {@code Causes}. Why it never runs: {@code Hopeless}.
 *   <li>Other uses of the same parts: {@link Inquiry} explains a job, {@link DryRun} tries pods,
 *       {@link Filling} packs a cluster, and {@link Preflight} checks a run before it starts.
 * </ul>
 */
@NullMarked
package io.github.xpusim.internal.core.engine;

import org.jspecify.annotations.NullMarked;

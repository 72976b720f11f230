package io.github.xpusim.internal.study;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs pieces of work on this machine's cores. */
final class Threads {
  /** Work that writes files. */
  interface Work {
    void run() throws IOException;
  }

  private Threads() {}

  /**
   * Starts the pieces in order. After a failure no more are started, and the earliest failure is
   * thrown.
   */
  static void runAll(List<Work> pieces, int threads) throws IOException {
    AtomicBoolean failed = new AtomicBoolean();
    List<Callable<Boolean>> calls = new ArrayList<>();
    for (Work piece : pieces) {
      calls.add(() -> attempt(piece, failed));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Boolean> result : pool.invokeAll(calls)) {
        result.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the study was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  private static boolean attempt(Work piece, AtomicBoolean failed) throws IOException {
    boolean done = false;
    try {
      if (!failed.get()) {
        piece.run();
        done = true;
      }
      return done;
    } finally {
      failed.compareAndSet(false, !done);
    }
  }
}

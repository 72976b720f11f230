package io.github.xpusim.internal.core.engine;

import io.github.xpusim.internal.core.index.NodeTree;
import io.github.xpusim.internal.core.index.Room;
import io.github.xpusim.internal.core.index.Want;
import io.github.xpusim.internal.core.index.WantTree;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows, for each watched shape, whether any host passes a test for it. A shape that has such a
 * host keeps it as a witness, and looks again only when that host changes. The others wait in an
 * index for a changed host to find them.
 */
final class Witnesses {

  /** A question about a shape and a host, with the bounds that let hosts be skipped. */
  enum Question {
    FITS,
    HAS_PHYSICAL_ROOM;

    boolean ask(Shape shape, Host host) {
      Candidate<?> candidate = shape.on(host);
      return candidate != null && ask(candidate, host);
    }

    boolean ask(Candidate<?> candidate, Host host) {
      return this == FITS ? candidate.tryOn(host) != null : candidate.hasPhysicalRoom(host);
    }

    Want want(Candidate<?> candidate) {
      return this == FITS ? candidate.want : candidate.physicalWant();
    }

    NodeTree<Host> tree(Candidate<?> candidate) {
      return this == FITS ? candidate.tree() : candidate.group.physicalTree();
    }

    void describe(Host host, Room room) {
      if (this == FITS) {
        host.group.describe(host, room);
      } else {
        host.describePhysical(room);
      }
    }
  }

  /** One shape's standing answer. */
  final class Watch {
    private final Shape shape;
    private final Runnable onChange;
    private final List<WantTree.Entry<Watch>> entries = new ArrayList<>(1);
    private @Nullable Host witness;

    private Watch(Shape shape, Runnable onChange) {
      this.shape = shape;
      this.onChange = onChange;
    }

    boolean answer() {
      return witness != null;
    }

    void cancel() {
      if (witness != null) {
        witnessed.get(witness.node.position()).remove(this);
        witness = null;
      }
      for (int i = 0; i < entries.size(); i++) {
        unanswered.get(shape.candidates.get(i).group.id).remove(entries.get(i));
      }
      entries.clear();
    }

    private void settleOn(@Nullable Host host) {
      cancel();
      witness = host;
      if (host != null) {
        witnessed.get(host.node.position()).add(this);
        return;
      }
      for (Candidate<?> candidate : shape.candidates) {
        entries.add(unanswered.get(candidate.group.id).add(question.want(candidate), this));
      }
    }
  }

  private final Question question;
  private final List<Set<Watch>> witnessed = new ArrayList<>();
  private final List<WantTree<Watch>> unanswered = new ArrayList<>();
  private final Room room = new Room();
  private final List<Watch> affected = new ArrayList<>();

  Witnesses(Fleet fleet, Question question) {
    this.question = question;
    fleet.hosts().forEach(host -> witnessed.add(new LinkedHashSet<>()));
    fleet.groups().forEach(group -> unanswered.add(WantTree.unordered()));
  }

  /** Starts to watch a shape; {@code onChange} is called when the answer changes. */
  Watch watch(Shape shape, Runnable onChange) {
    Watch watch = new Watch(shape, onChange);
    watch.settleOn(find(shape));
    return watch;
  }

  void hostChanged(Host host) {
    Set<Watch> relying = witnessed.get(host.node.position());
    if (!relying.isEmpty()) {
      for (Watch watch : List.copyOf(relying)) {
        if (!question.ask(watch.shape, host)) {
          watch.settleOn(find(watch.shape));
          watch.onChange.run();
        }
      }
    }
    WantTree<Watch> hopeful = unanswered.get(host.group.id);
    if (!hopeful.isEmpty()) {
      question.describe(host, room);
      affected.clear();
      hopeful.collect(room, affected);
      for (Watch watch : affected) {
        if (question.ask(watch.shape, host)) {
          watch.settleOn(host);
          watch.onChange.run();
        }
      }
    }
  }

  private @Nullable Host find(Shape shape) {
    for (Candidate<?> candidate : shape.candidates) {
      NodeTree<Host> tree = question.tree(candidate);
      Want want = question.want(candidate);
      for (var at = tree.first(want); at != null; at = tree.after(at, want)) {
        if (question.ask(shape, at.node())) {
          return at.node();
        }
      }
    }
    return null;
  }
}

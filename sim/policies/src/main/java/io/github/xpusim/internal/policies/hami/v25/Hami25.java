package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.policies.hami.ClaimWriter;
import io.github.xpusim.internal.policies.hami.Hami;
import io.github.xpusim.internal.policies.hami.Installation;
import io.github.xpusim.internal.policies.hami.Ledger;
import io.github.xpusim.model.Request;

/** HAMi 2.5. */
final class Hami25 extends Hami {
  Hami25(Installation installation) {
    super(installation);
  }

  @Override
  protected ClaimWriter writer(Request request, Ledger blank) {
    return new ClaimBuilder(installation, request, blank);
  }
}

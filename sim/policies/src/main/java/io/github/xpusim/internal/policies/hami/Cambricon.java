package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.model.Device;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cambricon's MLUs: memory in units of 256 MiB, and all the cores unless a pod says otherwise. */
public class Cambricon extends VendorRules {
  public Cambricon(ResourceNames names) {
    super(Vendors.MLU, "MLU", names, 256, 100, IdSelector.Keys.under("cambricon.com"));
  }

  @Override
  public Card register(int index, Device device) {
    return registerInUnits(index, device, 100);
  }

  @Override
  @Nullable String excludes(Map<String, String> annotations, Card card, Set<String> cautions) {
    if (annotations.containsKey("cambricon.com/use-mlutype")
        || annotations.containsKey("cambricon.com/nouse-mlutype")) {
      cautions.add(Cautions.MLU_TYPE);
    }
    return null;
  }
}

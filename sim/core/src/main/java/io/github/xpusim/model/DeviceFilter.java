package io.github.xpusim.model;

import java.util.List;

/**
 * The cards that a job can run on. An empty list of vendors or models means any.
 *
 * @param models and {@code excludedModels} are words for {@link DeviceModel#matches}
 */
public record DeviceFilter(List<String> vendors, List<String> models, List<String> excludedModels) {
  public static final DeviceFilter ANY = new DeviceFilter(List.of(), List.of(), List.of());

  public DeviceFilter {
    vendors = List.copyOf(vendors);
    models = List.copyOf(models);
    excludedModels = List.copyOf(excludedModels);
  }

  /** Any card of the vendor with this {@linkplain DeviceModel#vendor canonical name}. */
  public static DeviceFilter ofVendor(String vendor) {
    return new DeviceFilter(List.of(vendor), List.of(), List.of());
  }

  public boolean acceptsVendor(String vendor) {
    return vendors.isEmpty() || vendors.contains(vendor);
  }

  public boolean accepts(DeviceModel model) {
    return acceptsVendor(model.vendor())
        && (models.isEmpty() || models.stream().anyMatch(model::matches))
        && (excludedModels.isEmpty() || excludedModels.stream().noneMatch(model::matches));
  }
}

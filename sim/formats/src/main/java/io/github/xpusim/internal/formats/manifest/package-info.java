/** Reads the pods that Kubernetes manifests would create, and warns of their usual mistakes. */
@NullMarked
package io.github.xpusim.internal.formats.manifest;

import org.jspecify.annotations.NullMarked;

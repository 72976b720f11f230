/** Has a study's tasks done on Apache Spark. Only text and bytes pass between the machines. */
@NullMarked
package io.github.xpusim.internal.spark;

import org.jspecify.annotations.NullMarked;

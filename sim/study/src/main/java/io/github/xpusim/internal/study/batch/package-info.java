/** Takes a study's runs to a results folder: whole or in shards, at one go or resumed. */
@NullMarked
package io.github.xpusim.internal.study.batch;

import org.jspecify.annotations.NullMarked;

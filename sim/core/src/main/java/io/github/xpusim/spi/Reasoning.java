package io.github.xpusim.spi;

/**
 * How an allocator came to a booking, for a person to read. Any part may be empty.
 *
 * @param policy the policies in force, and where each came from
 * @param score the node's score as production would print it, with its terms
 * @param cardOrder the order in which the node's cards were tried, with their scores
 */
public record Reasoning(String policy, String score, String cardOrder) {}

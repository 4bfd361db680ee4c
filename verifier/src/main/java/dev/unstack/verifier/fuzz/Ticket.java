package dev.unstack.verifier.fuzz;

/**
 * One program of a campaign.
 *
 * @param number its place in the whole campaign, from 1
 */
public record Ticket(long number, long seed) {}

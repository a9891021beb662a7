/** Real tokens are far longer than this; a made-up one that is shorter is left alone. */
export const SHORTEST_REAL_TOKEN = 20;

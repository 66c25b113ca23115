/** Empty keys that match, and keys that are spelt nearly alike. */
export const matching = {
  pseudoIfBoth: 'if lefts and rights:',
  pseudoIfRights: 'if rights:',
  javaNullKey: 'An empty cell is the key NULL.',
  javaNullsMatch: 'NULL is a key like any other here, as under IS NOT DISTINCT FROM.',
} as const;

/** The four strategies: what each refuses, and the tab that compares them. */
export const strategies = {
  mapSideCannotBeFull:
    'A map-side join cannot be a full join: no mapper can tell that a held record has no partner in the other mappers’ splits. The reduce-side strategy can do it.',
  heldTooLarge:
    '{file} is too large for a map-side join: each mapper would hold all of it, and only {mebibytes, plain} MiB of the memory are for that. The reduce-side and bloom strategies work at any size.',
  filterTooLarge: 'The Bloom filter does not fit in the memory, which has room for {mostBits, number} bits.',
} as const;

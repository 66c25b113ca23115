const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** Distinct names of two words, each with a copy that has lost a letter. */
export function misspeltNames(count: number): [name: string, misspelt: string][] {
  let state = 18;
  const below = (limit: number): number => (state = (state * 48271) % 0x7fffffff) % limit;
  const word = (): string => Array.from({ length: 3 + below(2) }, () => SYLLABLES[below(SYLLABLES.length)]).join('');
  return Array.from({ length: count }, () => {
    const name = `${word()} ${word()}`;
    const at = 1 + below(5);
    return [name, name.slice(0, at) + name.slice(at + 1)];
  });
}

// A tag is whatever is the same in all the values from one file, and different in all those from the other.
import { both, SIDES } from '../../join/sides';
import { clipped } from '../attempt';
import type { Pair } from '../job';

/** A tag is looked for no deeper in a value than this, and a chip shows no more. */
const DEPTH = 3;

/** By name, such as `value/file` or `shape/`. */
type Traits = Map<string, string>;

function addTraits(traits: Traits, value: unknown, path: string, depth: number): Traits {
  if (typeof value === 'object' && value !== null) {
    if (depth < DEPTH)
      for (const [name, part] of Object.entries(value)) addTraits(traits, part, `${path}/${name}`, depth + 1);
    return traits.set(`shape${path}`, Array.isArray(value) ? `array ${value.length}` : Object.keys(value).join());
  }
  traits.set(`value${path}`, JSON.stringify(value)).set(`shape${path}`, typeof value);
  if (typeof value !== 'string') return traits;
  const words = value.split(/[\s,:;|#]/);
  const ends = { first: value[0], last: value.at(-1), firstWord: words[0], lastWord: words.at(-1) };
  for (const [name, text] of Object.entries(ends)) traits.set(name + path, text ?? '');
  return traits;
}

const traitsOf = ({ json }: Pair): Traits => addTraits(new Map(), JSON.parse(json), '', 0);

function sharedTraits([first, ...others]: Pair[]): Traits {
  const shared = first ? traitsOf(first) : new Map<string, string>();
  for (const pair of others) {
    const traits = traitsOf(pair);
    for (const [name, text] of shared) if (traits.get(name) !== text) shared.delete(name);
  }
  return shared;
}

/** That all of one file's ids start with the same letter is luck, and no tag. */
function isFromData(trait: string, text: string, pairs: Pair[]): boolean {
  const holds = (cell: string): boolean => {
    if (trait.startsWith('value')) return JSON.stringify(cell) === text;
    return trait.startsWith('first') ? cell.startsWith(text) : trait.startsWith('last') && cell.endsWith(text);
  };
  return pairs.every(({ record }) => record.cells.some((cell) => cell !== null && holds(cell)));
}

export interface Tagging {
  isTagged: boolean;
  /** A value's texts and numbers, without its key and the field that is its tag. */
  textOf(pair: Pair): string;
}

export function taggingOf(pairs: Pair[]): Tagging {
  const bySide = both((side) => pairs.filter(({ record }) => record.side === side));
  const traits = both((side) => sharedTraits(bySide[side]));
  const tags = [...traits.left.keys()].filter(
    (name) =>
      traits.right.has(name) &&
      traits.left.get(name) !== traits.right.get(name) &&
      !SIDES.every((side) => isFromData(name, traits[side].get(name)!, bySide[side])),
  );
  const field = tags.find((name) => name.startsWith('value/'));

  const leaves = (value: unknown, path: string, depth: number): string[] => {
    if (path === field) return [];
    if (typeof value !== 'object' || value === null) return [String(value)];
    return depth === DEPTH
      ? ['…']
      : Object.entries(value).flatMap(([name, part]) => leaves(part, `${path}/${name}`, depth + 1));
  };
  return {
    // The values of one file alone need no telling apart.
    isTagged: tags.length > 0 || SIDES.some((side) => bySide[side].length === 0),
    textOf: ({ key, json }) =>
      clipped(
        leaves(JSON.parse(json), 'value', 0)
          .filter((leaf) => leaf !== '' && leaf !== key)
          .join(', ') || json,
      ),
  };
}

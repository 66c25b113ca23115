import { wrapText } from '../../draw/wrapText';
import type { Box, Label } from './marks';
import { label, type Plan } from './plan';

const PADDING = 3;
const LINE = 14;
/** In less room than this, the start of a long name or key says nothing. */
const TELLING_WIDTH = 48;

interface Words {
  name?: string;
  key?: string;
  facts: string[];
  look: string;
}

/** A tile's name or else its key, and as many facts under that as there is room for. */
export function tileLabels(plan: Plan, box: Box, { name, key, facts, look }: Words): Label[] {
  const room = box.width - 2 * PADDING;
  const count = Math.floor((box.height - 1) / LINE);
  const font = name === undefined ? 'key' : 'text';
  const fits = (text: string): boolean => plan.measure(text, font) <= room;
  const title = name ?? key;
  if (count < 1 || title === undefined) return [];
  // Among names, a short key here and there would be only noise.
  const isStray = name === undefined && plan.names.size > 0;
  if (room < TELLING_WIDTH && (isStray || !fits(title))) return [];

  const lines = name === undefined ? [title] : wrapText(name, fits);
  // After a word that is cut short, the next would only puzzle.
  const cut = lines.findIndex((line) => !fits(line));
  const last = Math.min(count, cut < 0 ? lines.length : cut + 1) - 1;
  const shown = [...lines.slice(0, last), lines.slice(last).join(' ')];
  const under = facts.filter((fact) => plan.measure(fact, 'text') <= room).slice(0, count - shown.length);
  const place = (n: number) => ({ x: box.x + PADDING, y: box.y + (n + 1) * LINE - 2, room });
  return [
    ...shown.flatMap((line, n) => label(plan, `${box.id} name ${n}`, [line], { ...place(n), font, look })),
    ...under.flatMap((fact, n) =>
      label(plan, `${box.id} fact ${n}`, [fact], { ...place(shown.length + n), look: `${look} fact` }),
    ),
  ];
}

import { select, type Selection } from 'd3-selection';
import { linkHorizontal } from 'd3-shape';
import type { Measure, Sprite } from '../timeline/scene';
import { fitText } from './fitText';

type Group = Selection<SVGGElement, unknown, null, undefined>;
type Of<Kind extends Sprite['kind']> = Extract<Sprite, { kind: Kind }>;

const PARTS: Record<Sprite['kind'], string[]> = {
  box: ['rect'],
  link: ['path'],
  dot: ['circle'],
  label: ['text'],
  record: ['rect.body', 'rect.pill', 'text.key', 'text.value', 'text.tag'],
};

/** Most sprites in motion only change their place, which is far cheaper to paint than their shape and text. */
const PLACING = ['x', 'y', 'opacity'];
const SHAPING = 'width height reveal pill classes text rawText keyText tooltip thickness font anchor spoken'.split(' ');

const TAG_WIDTH = 16;
const curve = linkHorizontal().digits(1);
const round = (value: number): number => Math.round(value * 100) / 100;

/** The sprite that each element was last painted from. */
const painted = new WeakMap<Element, Sprite>();

export function spriteAt(target: EventTarget | null): Sprite | undefined {
  const element = target instanceof Element ? target.closest('.sprite') : null;
  return element ? painted.get(element) : undefined;
}

/** Makes an SVG show these sprites, whatever it showed before. The user's text is only ever set as text. */
export function paint(svg: SVGSVGElement, sprites: Sprite[], measure: Measure): void {
  select(svg)
    .selectChildren<SVGGElement, Sprite>('.sprite')
    .data(sprites, ({ kind, id }) => `${kind} ${id}`)
    .join((enter) => enter.append('g').each(build))
    .order()
    .each(function (sprite) {
      const before = painted.get(this);
      painted.set(this, sprite);
      if (differs(before, sprite, PLACING)) place(select(this), sprite);
      if (differs(before, sprite, SHAPING)) shape(select(this), sprite, measure);
    });
}

/** Lights every sprite on the paths of these records, and dims the rest. */
export function trace(svg: SVGSVGElement, records: string[] | undefined): void {
  if (!records && !svg.classList.contains('tracing')) return;
  select(svg)
    .classed('tracing', records !== undefined)
    .selectChildren<SVGGElement, Sprite>('.sprite')
    .attr('data-trace', ({ path }) =>
      records && path ? (path.some((id) => records.includes(id)) ? 'on' : 'off') : null,
    );
}

function build(this: SVGGElement, { kind }: Sprite): void {
  for (const part of [...PARTS[kind], 'title']) {
    const [tag, name] = part.split('.');
    // Centred by `dy`, since slide programs ignore `dominant-baseline`.
    select(this)
      .append(tag!)
      .attr('class', name ?? null)
      .attr('dy', tag === 'text' ? '0.35em' : null);
  }
}

function differs(before: Sprite | undefined, now: Sprite, fields: string[]): boolean {
  return before !== now && (!before || fields.some((field) => Reflect.get(before, field) !== Reflect.get(now, field)));
}

function place(group: Group, { x, y, opacity }: Sprite): void {
  group.attr('transform', `translate(${round(x)},${round(y)})`).attr('opacity', round(opacity));
}

function shape(group: Group, sprite: Sprite, measure: Measure): void {
  const { width, height } = sprite;
  group.attr('class', `sprite ${sprite.kind} ${sprite.classes}${sprite.target ? ' clickable' : ''}`.trim());
  group.attr('data-spoken', sprite.spoken ? '' : null);
  setText(group.select('title'), sprite.tooltip ?? '');
  switch (sprite.kind) {
    case 'box':
      group.select('rect').attr('width', round(width)).attr('height', round(height)).attr('rx', 6);
      break;
    case 'dot':
      group
        .select('circle')
        .attr('cx', round(width / 2))
        .attr('cy', round(height / 2))
        .attr('r', round(width / 2));
      break;
    case 'link':
      group
        .select('path')
        .attr('d', curve({ source: [0, 0], target: [width, height] }))
        .attr('pathLength', 1)
        .attr('stroke-dasharray', `${round(sprite.reveal)} 2`)
        .attr('stroke-width', sprite.thickness === undefined ? 1.5 : round(sprite.thickness));
      break;
    case 'label':
      updateLabel(group, sprite, measure);
      break;
    case 'record':
      updateRecord(group, sprite, measure);
  }
}

function setText(element: Selection<Element, unknown, null, undefined>, text: string): void {
  if (element.text() !== text) element.text(text);
}

function updateLabel(group: Group, { text, font, anchor, width, height }: Of<'label'>, measure: Measure): void {
  group
    .select<Element>('text')
    .attr('class', font)
    .attr('text-anchor', anchor ?? 'start')
    .attr('x', round({ start: 0, middle: width / 2, end: width }[anchor ?? 'start']))
    .attr('y', round(height / 2))
    .call(setText, fitText(text, font, width, measure));
}

/** A left record is square and a right one is round, once the mapper has tagged it. */
function updateRecord(group: Group, sprite: Of<'record'>, measure: Measure): void {
  const { width, height, pill, reveal, side, tag, rawText } = sprite;
  const radius = side === 'right' ? 3 + (height / 2 - 3) * reveal : 3;
  const middle = round(height / 2);
  // The line as it was read fades out, and then the value without its key fades in.
  const text = reveal < 0.5 && rawText !== undefined ? rawText : sprite.text;
  const centred = sprite.classes.includes('absent');
  const start = pill + (pill === 0 && side === 'right' ? radius * 0.8 : 5);
  const room = centred ? width - pill - 4 : width - start - (tag ? 4 + (TAG_WIDTH - 2) * reveal : 5);
  const inset = Math.min(2, pill / 2);

  group.select('.body').attr('width', round(width)).attr('height', round(height)).attr('rx', round(radius));
  group
    .select('.pill')
    .attr('x', round(inset))
    .attr('y', 2)
    .attr('width', round(pill - inset - (pill >= width ? inset : 0)))
    .attr('height', round(height - 4))
    .attr('rx', round(Math.max(2, radius - 2)));
  group
    .select<Element>('.key')
    .attr('x', round(pill >= width ? pill / 2 : (pill + inset) / 2))
    .attr('y', middle)
    .call(setText, fitText(sprite.keyText, 'key', pill - 8, measure));
  group
    .select<Element>('.value')
    .attr('x', round(centred ? (pill + width) / 2 : start))
    .attr('y', middle)
    .attr('opacity', round(Math.abs(2 * reveal - 1)))
    .call(setText, fitText(text, 'text', room, measure));
  group
    .select<Element>('.tag')
    .attr('x', round(width - TAG_WIDTH / 2 - 2))
    .attr('y', middle)
    .attr('opacity', round(reveal))
    .call(setText, tag ?? '');
}

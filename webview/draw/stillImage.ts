import { create } from 'd3-selection';
import { canvasMeasure } from './measure';
import { wrapText } from './wrapText';

export type ImageFormat = 'svg' | 'png';

const PNG_SCALE = 3;
const CAPTION = { size: 14, line: 20, margin: 12 };
const PAINTS = ['fill', 'stroke'];
const STYLES = ['opacity', 'stroke-opacity', 'stroke-width', 'stroke-dasharray'];
const TEXT_STYLES = ['font-family', 'font-size', 'font-weight', 'font-style', 'text-anchor'];

/** The stage as it stands, with the step's sentence under it, as base64. */
export async function stillImage(stage: Element, caption: string, format: ImageFormat): Promise<string> {
  const { markup, width, height } = standaloneSvg(stage, caption);
  const svg = await dataUrl(new Blob([markup], { type: 'image/svg+xml' }));
  if (format === 'svg') return svg.slice(svg.indexOf(',') + 1);

  const image = Object.assign(new Image(), { src: svg });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: PNG_SCALE * width,
    height: PNG_SCALE * height,
  });
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1]!;
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

/** Slide programs know neither style sheets nor theme variables, so every element carries its own look. */
function standaloneSvg(stage: Element, caption: string): { markup: string; width: number; height: number } {
  const page = getComputedStyle(document.body);
  const layers = [...stage.querySelectorAll('svg')];
  const width = Math.max(...layers.map((layer) => layer.viewBox.baseVal.width));
  const svg = create('svg').attr('xml:space', 'preserve');
  const background = svg.append('rect').attr('fill', plainColour(page.backgroundColor).colour);

  let height = 0;
  for (const layer of layers) {
    svg
      .append('g')
      .attr('transform', `translate(0,${height})`)
      .node()!
      .append(...[...layer.children].map(flattened));
    height += layer.viewBox.baseVal.height;
  }
  const measure = canvasMeasure(stage);
  for (const line of wrapText(caption, (text) => measure(text, 'heading') <= width - 2 * CAPTION.margin)) {
    svg
      .append('text')
      .attr('x', width / 2)
      .attr('y', (height += CAPTION.line))
      .attr('text-anchor', 'middle')
      .attr('font-family', page.fontFamily)
      .attr('font-size', CAPTION.size)
      .attr('fill', plainColour(page.color).colour)
      .text(line);
  }
  height += CAPTION.margin;
  background.attr('width', width).attr('height', height);
  svg.attr('width', width).attr('height', height).attr('viewBox', `0 0 ${width} ${height}`);
  return { markup: new XMLSerializer().serializeToString(svg.node()!), width, height };
}

function flattened(original: Element): Element {
  const copy = original.cloneNode() as Element;
  const style = getComputedStyle(original);
  copy.removeAttribute('class');
  if (original.tagName === 'g') {
    copy.setAttribute('opacity', style.opacity);
    // A tooltip holds more of a record than the picture shows.
    copy.append(...[...original.children].filter(({ tagName }) => tagName !== 'title').map(flattened));
    return copy;
  }
  for (const name of original.tagName === 'text' ? [...STYLES, ...TEXT_STYLES] : STYLES) {
    copy.setAttribute(name, style.getPropertyValue(name).replaceAll('px', ''));
  }
  for (const name of PAINTS) {
    const { colour, alpha } = plainColour(style.getPropertyValue(name));
    copy.setAttribute(name, colour);
    if (alpha < 1) copy.setAttribute(`${name}-opacity`, alpha.toFixed(2));
  }
  // A line that is drawn to its end needs no dashes, which not every program scales by `pathLength`.
  if (original.getAttribute('stroke-dasharray') === '1 2') copy.removeAttribute('stroke-dasharray');
  copy.textContent = original.textContent;
  return copy;
}

/** A computed colour is `rgb(0, 0, 0)` or, once mixed, `color(srgb 0 0 0 / 1)`. */
function plainColour(computed: string): { colour: string; alpha: number } {
  const [red, green, blue, alpha = 1] = computed.match(/[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
  if (red === undefined) return { colour: 'none', alpha };
  const scale = computed.startsWith('color(') ? 255 : 1;
  return { colour: `rgb(${[red, green!, blue!].map((channel) => Math.round(channel * scale)).join()})`, alpha };
}

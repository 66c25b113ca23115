import type { Font, Measure } from '../timeline/scene';

const MAX_REMEMBERED = 5000;

let last: { families: string; measure: Measure } | undefined;

/** Measures text as lettering.css sets it. What it has measured is kept from one picture to the next. */
export function canvasMeasure(stage: Element): Measure {
  const style = getComputedStyle(stage);
  const [text, data] = [style.fontFamily, style.getPropertyValue('--data-font')];
  const families = `${document.documentElement.lang}; ${text}; ${data}`;
  if (last?.families !== families) last = { families, measure: measureIn(text, data) };
  return last.measure;
}

function measureIn(family: string, data: string): Measure {
  const fonts: Record<Font, string> = {
    heading: `600 14px ${family}`,
    text: `12px ${family}`,
    data: `12px ${data}`,
    key: `600 12px ${data}`,
  };
  const context = document.createElement('canvas').getContext('2d')!;
  const widths = new Map<string, number>();
  return (text, font) => {
    const id = `${font} ${text}`;
    let width = widths.get(id);
    if (width === undefined) {
      if (widths.size === MAX_REMEMBERED) widths.clear();
      context.font = fonts[font];
      widths.set(id, (width = context.measureText(text).width));
    }
    return width;
  };
}

import type { Font, Measure } from '../timeline/scene';

const MAX_REMEMBERED = 5000;

/** Measures text as lettering.css sets it. */
export function canvasMeasure(stage: Element): Measure {
  const style = getComputedStyle(stage);
  const data = style.getPropertyValue('--data-font');
  const fonts: Record<Font, string> = {
    heading: `600 14px ${style.fontFamily}`,
    text: `12px ${style.fontFamily}`,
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

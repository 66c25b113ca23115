/** Lists the controls and words that lie over each other, or are cut off. It runs inside the page. */
export async function layoutFaults() {
  const { document, innerWidth, innerHeight, getComputedStyle, requestAnimationFrame } = globalThis;
  const frame = () => new Promise(requestAnimationFrame);
  await frame().then(frame);

  const CONTROLS = 'button, input, vscode-button, vscode-checkbox, vscode-dropdown, vscode-text-field, .types label';
  const WORDS = '.caption, .lesson-note, .offer, .note, .verdict, .pipeline li, h2';
  // These lie over something else on purpose.
  const OVERLAYS = '.spots *, .list-bar, .chain-step > .icon-button *, .presenting .transport *';
  const name = (element) => `“${element.ariaLabel ?? (element.textContent.trim() || element.className)}”`;
  const AXES = [
    { overflow: 'overflowX', start: 'left', end: 'right', window: innerWidth },
    { overflow: 'overflowY', start: 'top', end: 'bottom', window: innerHeight },
  ];

  /** The part that can be seen, and whether any of the rest is out of a scroll bar's reach. */
  function look(element) {
    const box = element.getBoundingClientRect().toJSON();
    let isCut = element.matches('button, label') && element.scrollWidth > element.clientWidth + 1;
    for (const { overflow, start, end, window } of AXES) {
      let scrolls = false;
      const clip = (from, to) => {
        isCut ||= !scrolls && (box[start] < from - 1 || box[end] > to + 1);
        [box[start], box[end]] = [Math.max(box[start], from), Math.min(box[end], to)];
      };
      for (let outer = element.parentElement; outer !== document.body; outer = outer.parentElement) {
        const style = getComputedStyle(outer)[overflow];
        scrolls ||= style === 'auto' || style === 'scroll';
        if (style !== 'visible') clip(outer.getBoundingClientRect()[start], outer.getBoundingClientRect()[end]);
      }
      clip(0, window);
    }
    return { element, box, isCut };
  }

  const seen = [...document.querySelectorAll(`${CONTROLS}, ${WORDS}`)]
    .filter((element) => element.checkVisibility() && !element.matches(OVERLAYS))
    .map(look);
  const overlap = (a, b) =>
    !a.element.contains(b.element) &&
    AXES.every(({ start, end }) => Math.min(a.box[end], b.box[end]) - Math.max(a.box[start], b.box[start]) > 1);
  return seen.flatMap((one, n) => [
    ...(one.isCut ? [`${name(one.element)} is cut off`] : []),
    ...seen
      .slice(n + 1)
      .filter((other) => overlap(one, other))
      .map((other) => `${name(one.element)} overlaps ${name(other.element)}`),
  ]);
}

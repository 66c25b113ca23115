/**
 * Steps through the tab on show from its first step, and lists what cannot be seen that should be.
 * It runs inside the page, since a round trip for each step would take minutes.
 */
export async function walkInPage() {
  const { document, innerWidth, innerHeight, getComputedStyle, requestAnimationFrame } = globalThis;
  const one = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const turn = () => globalThis.scheduler.postTask(() => {});
  const timeline = () => one('.scrubber input');
  const WINDOW = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isInside = (inner, outer) =>
    ['left', 'top'].every((edge) => inner[edge] >= outer[edge] - 1) &&
    ['right', 'bottom'].every((edge) => inner[edge] <= outer[edge] + 1);
  const opacityOf = (element) => (element ? getComputedStyle(element).opacity * opacityOf(element.parentElement) : 1);

  function faultsOfSprite(sprite) {
    const stage = one('.stage');
    const { left, top } = stage.getBoundingClientRect();
    const header = one('.stage-header');
    const view = {
      left,
      top: header && !header.contains(sprite) ? header.getBoundingClientRect().bottom : top,
      right: left + stage.clientWidth,
      bottom: top + stage.clientHeight,
    };
    const box = sprite.getBoundingClientRect();
    const name = `“${sprite.textContent || sprite.getAttribute('class')}”`;
    return [
      !(isInside(box, view) && isInside(box, WINDOW)) && `${name} is out of view`,
      opacityOf(sprite) < 0.9 && `${name} is faded`,
    ];
  }

  function faultsNow() {
    const spoken = [...document.querySelectorAll('.stage [data-spoken]')];
    const words = [...document.querySelectorAll('.caption, .lesson-note, [role=tab], .types label, .modes > *')];
    const cutOff = words.filter((each) => !isInside(each.getBoundingClientRect(), WINDOW));
    return [
      spoken.length === 0 && 'nothing is spoken of',
      ...spoken.flatMap(faultsOfSprite),
      ...cutOff.map((each) => `“${each.textContent}” is cut off`),
    ].filter(Boolean);
  }

  /** The stage follows a change in its size only in the next frame. */
  async function settleAfter(act, isDone) {
    const height = one('.stage').clientHeight;
    act();
    do await turn();
    while (!isDone());
    if (one('.stage').clientHeight !== height) await frame().then(frame);
  }

  await frame().then(frame);
  const last = Number(timeline().max);
  const faults = [];
  for (let step = 0; step <= last; step++) {
    const rewind = () => Object.assign(timeline(), { value: 0 }).dispatchEvent(new Event('input'));
    const next = () => document.dispatchEvent(new globalThis.KeyboardEvent('keydown', { key: 'ArrowRight' }));
    await settleAfter(step === 0 ? rewind : next, () => timeline().ariaValueText.startsWith(`Step ${step} of`));
    faults.push(...faultsNow().map((fault) => `${one('.caption').textContent} ${fault}`));
  }
  return { steps: last + 1, faults };
}

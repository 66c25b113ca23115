import { expect } from 'vitest';
import { lines } from '../../lines';

export const textsOf = (keys) => ({
  left: `id,a\n${lines(keys.left.length, (n) => `${keys.left[n]},L${n}`)}`,
  right: `id,b\n${lines(keys.right.length, (n) => `${keys.right[n]},R${n}`)}`,
});

/** What a join does with two lists of keys, counted record by record. */
export function counted({ left, right }, type) {
  const partners = (key, others) => (key === '' ? 0 : others.filter((other) => other === key).length);
  const pairs = left.reduce((sum, key) => sum + partners(key, right), 0);
  const alone = {
    left: left.filter((key) => partners(key, right) === 0).length,
    right: right.filter((key) => partners(key, left) === 0).length,
  };
  const [rows, dropped] = {
    inner: [pairs, alone.left + alone.right],
    left: [pairs + alone.left, alone.right],
    right: [pairs + alone.right, alone.left],
    full: [pairs + alone.left + alone.right, 0],
    semi: [left.length - alone.left, alone.left + alone.right],
    anti: [alone.left, left.length - alone.left + right.length],
  }[type];
  return { left: left.length, right: right.length, alone, rows, dropped };
}

export const total = (items, amount) => items.reduce((sum, item) => sum + amount(item), 0);
export const marksOf = ({ marks }, id) => marks.filter((mark) => mark.shape !== 'label' && id.test(mark.id));

/** The height of one record, read from the two inputs' bars. */
export function scaleOf(picture, { left, right }) {
  const heights = ['left', 'right'].map((side) => marksOf(picture, new RegExp(`^input ${side}`))[0]?.height ?? 0);
  return total(heights, Number) / (left + right);
}

/** Measures a picture, and holds every part of it to the counts. */
export function expectToScale(picture, counts, { width, height }) {
  const scale = scaleOf(picture, counts);
  for (const side of ['left', 'right']) {
    const bars = marksOf(picture, new RegExp(`^input ${side}`));
    const missing = bars.filter(({ look }) => look.includes('alone'));
    const across = total(bars, (bar) => bar.width);
    expect(total(missing, (bar) => ((bar.width / across) * bar.height) / scale)).toBeCloseTo(counts.alone[side]);
  }

  const outputs = marksOf(picture, /^output/);
  const [kept, dropped] = [false, true].map((is) => total(outputs, (box) => (box.isHatched === is ? box.height : 0)));
  const rowScale = (kept + dropped) / (counts.rows + counts.dropped);
  expect(kept / rowScale).toBeCloseTo(counts.rows);
  const isSaidToBeShrunk = picture.marks.some(({ id }) => id === 'shrunk');
  if (!isSaidToBeShrunk) expect(scale / rowScale).toBeLessThan(1.05);

  for (const box of picture.marks.filter(({ shape }) => shape === 'box')) {
    expect(Math.min(box.x, box.y, box.width, box.height), box.id).toBeGreaterThan(-1e-6);
    expect(Math.max(box.x + box.width - width, box.y + box.height - height), box.id).toBeLessThan(1e-6);
  }
  expect(new Set(picture.marks.map(({ id }) => id)).size).toBe(picture.marks.length);
}

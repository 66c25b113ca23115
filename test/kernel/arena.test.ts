// Kernels that share a memory, as the threads of a map-side join do.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Kernel } from '../../src/kernel/kernel';

function sharers(count: number) {
  const first = Kernel.sharing();
  return [first, ...Array.from({ length: count - 1 }, () => Kernel.sharing(first.exports.memory))];
}

test('what a kernel has made stays whole, whatever it and the others make or rewind later', () => {
  const act = fc.record({
    by: fc.nat(2),
    does: fc.constantFrom('make', 'make', 'mark', 'rewind'),
    size: fc.noBias(fc.nat(200_000)),
  });
  const property = fc.property(fc.array(act, { minLength: 40, maxLength: 80 }), (acts) => {
    const all = sharers(3).map((kernel) => ({ kernel, made: [], mark: kernel.exports.mark(), kept: 0 }));
    acts.forEach(({ by, does, size }, n) => {
      const own = all[by];
      const bytes = Buffer.alloc(size, n + 1);
      if (does === 'make') own.made.push([own.kernel.load(bytes), bytes]);
      else if (does === 'mark') [own.mark, own.kept] = [own.kernel.exports.mark(), own.made.length];
      else {
        own.kernel.exports.rewind(own.mark);
        own.made.length = own.kept;
      }
    });
    for (const { kernel, made } of all)
      for (const [handle, bytes] of made) expect(kernel.view(handle).equals(bytes)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('kernels that grow a memory in turns soon have enough for the same work again', () => {
  const kernels = sharers(2);
  const marks = kernels.map((kernel) => kernel.exports.mark());
  function sizeAfter(rounds: number) {
    for (let round = 0; round < rounds; round++) {
      for (let piece = 0; piece < 20; piece++) for (const kernel of kernels) kernel.exports.newBytes(100_000);
      kernels.forEach((kernel, n) => kernel.exports.rewind(marks[n]));
    }
    return kernels[0].exports.memory.buffer.byteLength;
  }
  const settled = sizeAfter(2);
  expect(settled).toBeLessThan(4 * 2 * 20 * 100_000);
  expect(sizeAfter(50)).toBe(settled);
});

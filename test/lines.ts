export const lines = (count, make) => Array.from({ length: count }, (_, n) => `${make(n)}\n`).join('');

// A made-up shop for the README's picture: a few products sell most, and some were never listed or never sold.
const KINDS = 'Blue Small Steel Oak Travel Glass Large Red Cotton Copper Folding Plain Bamboo Round Tall'.split(' ');
const THINGS = 'kettle lamp clock mug stool tray vase bowl shelf basket mirror jug rug pan box frame'.split(' ');
const SALES = 400_000;
/** Its multiples fall evenly between 0 and 1. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export function shop(): Record<string, string> {
  const names = THINGS.flatMap((_, shift) => KINDS.map((kind, n) => `${kind} ${THINGS[(n + shift) % THINGS.length]!}`));
  const products = names.flatMap((name, n) => (n % 9 === 4 ? [] : `p${n + 1},${name}\n`));
  const sales = Array.from({ length: SALES }, (_, n) => `${n},p${Math.floor(200 ** ((n * GOLDEN) % 1))}\n`);
  return {
    'purchases.csv': `purchase,product\n${sales.join('')}`,
    'catalogue.csv': `product,name\n${products.join('')}`,
    'shop.join.json': JSON.stringify({
      version: 1,
      left: { path: 'purchases.csv' },
      right: { path: 'catalogue.csv' },
      on: [{ left: 'product', right: 'product' }],
      reducers: 4,
    }),
  };
}

import type { Variant } from '../en';
import { say } from '../phrases';

interface Named {
  strategy: Variant<'strategyName'>;
}

export const strategies = {
  strategyName: ({ strategy }: Named) => say(`strategyName.${strategy}`),
  strategyMeaning: ({ strategy }: Named) => say(`strategyMeaning.${strategy}`),
};

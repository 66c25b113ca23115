import type { Finding } from '../problem';
import { strategyOf, type StrategyOptions } from '../strategies/strategies';

/** The findings that hold under a strategy. A map-side join has no reducer to overload, and salting mends a hot key. */
export function findingsUnder(findings: Finding[], options: StrategyOptions): Finding[] {
  const strategy = strategyOf(options);
  const isMended = ({ remedy }: Finding): boolean =>
    strategy === 'map-side' || (remedy?.option === 'strategy' && remedy.value === strategy);
  return findings.filter((finding) => finding.kind !== 'skew' || !isMended(finding));
}

import { EXAMPLES_PER_FINDING, type Finding, type Place } from '../../join/problem';
import { message } from '../../messages';
import type { ReadReport, Source } from '../table';

class Sightings {
  count = 0;
  readonly first: { file: string; place: Place }[] = [];

  /** `places` are those of the first few of `count` rows. */
  add(file: string, places: Place[], count: number): void {
    this.count += count;
    for (const place of places) if (this.first.length < EXAMPLES_PER_FINDING) this.first.push({ file, place });
  }

  findings(kind: Finding['kind'], id: 'shortRows' | 'rowsSetAside', width: number): Finding[] {
    const { count, first } = this;
    if (!first[0]) return [];
    const { file, place } = first[0];
    const what = message(id, { file, line: place.line, count, width });
    const examples = first.map((sighting) => ({ place: sighting.place }));
    return [{ kind, severity: 'warning', side: place.side, message: what, count, place, examples }];
  }
}

/** Keeps account of the rows of one input that were not plain records. */
export class OddRows {
  blank = 0;
  readonly short = new Sightings();
  readonly long = new Sightings();
  private totals?: Finding;

  addTotals(file: string, place: Place, label: string): void {
    const { side, line } = place;
    const what = message('totalsRow', { file, line, label });
    this.totals ??= { kind: 'totals', severity: 'warning', side, message: what, count: 0, place, examples: [] };
    if (this.totals.count++ < EXAMPLES_PER_FINDING) this.totals.examples.push({ place });
  }

  report({ side, name }: Source, width: number, earlier: Finding[]): ReadReport {
    const findings = [
      ...earlier,
      ...(this.totals ? [this.totals] : []),
      ...this.short.findings('short-rows', 'shortRows', width),
      ...this.long.findings('set-aside', 'rowsSetAside', width),
    ];
    const count = this.blank;
    if (count > 0) {
      const what = message('blankRowsSkipped', { file: name, count });
      findings.push({ kind: 'blank-rows', severity: 'info', side, message: what, count, examples: [] });
    }
    return { blankRows: count, findings };
  }
}

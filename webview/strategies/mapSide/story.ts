import { isMatched } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { opposite } from '../../../src/join/sides';
import { message } from '../../../src/messages';
import { labelOf, recordName, type Cast, type StagedGroup } from '../../timeline/cast';
import { endStep } from '../../timeline/groupSteps';
import { fileId, mapperId, recordId, splitId, titleOf } from '../../timeline/ids';
import type { Step, Story } from '../../timeline/story';
import { isReduced } from '../../timeline/ways';
import { mapperSteps, stepsElsewhere, usualStep } from '../steps';
import { mapSideCast, tableId, type MapSideCast } from './cast';

/** One file is copied to every mapper, and each record of the other is looked up in it. */
export function mapSideStory(given: Cast): Story {
  const cast = mapSideCast(given);
  const { summary, options, report, held } = cast;
  const lookUps = cast.groups.filter((group) => !isReduced(group));
  const facts = { type: options.type, rows: summary.rows[options.type], parts: report!.mappers.length };
  const end = message('stepEndMapSide', { ...facts, file: sideNames(summary.tables)[opposite(held)] });
  const steps = [
    ...usualStep(given, 'start'),
    ...(lookUps.length > 0 ? setUp(cast, lookUps[0]!.share!.mapper!) : []),
    ...lookUps.flatMap((group) => [probe(cast, group), ...mapperSteps(cast, group, opposite(held))]),
    { ...endStep(cast), caption: end },
  ];
  return { cast, steps };
}

function setUp({ summary, report, held }: MapSideCast, mapper: number): Step[] {
  const streamed = opposite(held);
  const files = sideNames(summary.tables);
  const mappers = report!.mappers.length;
  const copying = { file: files[held], records: report!.held!.records, mappers, copies: report!.copiedRecords };
  const step = { station: 'map' as const, about: [tableId(mapper)], rowsWritten: 0 };
  return [
    {
      ...step,
      beat: 'splits',
      station: 'input',
      about: [fileId(streamed), splitId(streamed, mapper), titleOf(mapperId(streamed, mapper))],
      caption: message('stepSplitsOne', { file: files[streamed], mappers }),
      code: ['splits'],
    },
    {
      ...step,
      beat: 'copy',
      about: [tableId(mapper), fileId(held)],
      caption: message('stepCopy', copying),
      code: ['copy'],
    },
    { ...step, beat: 'hold', caption: message('stepHold'), code: ['hold'] },
  ];
}

function probe(cast: MapSideCast, group: StagedGroup): Step {
  const record = group.records[opposite(cast.held)][0]!;
  return {
    beat: 'probe',
    station: 'map',
    group,
    about: [record, ...group.records[cast.held]].map(recordId),
    caption: message('stepProbe', {
      mapper: record.mapper,
      record: recordName(cast, record),
      key: labelOf(cast.summary, group.key),
      found: group[cast.held],
    }),
    code: ['read', 'probe'],
    rowsWritten: group.rowsBefore,
  };
}

export function mapSideKeySteps(cast: Cast, group: GroupDetail): Step[] {
  const held = cast.report!.held!.side;
  const files = sideNames(cast.summary.tables);
  const caption = message('stepKeyInMappers', {
    key: labelOf(cast.summary, group.key),
    heldFile: files[held],
    held: group[held],
    streamedFile: files[opposite(held)],
    streamed: group[opposite(held)],
  });
  // No line drops a held record. It is only never found.
  return stepsElsewhere(cast, group, { station: 'map', caption, code: ['hold', 'probe'] }).map((step) =>
    step.dropped?.includes(held) && !isMatched(group) ? { ...step, code: [...step.code, 'hold'] } : step,
  );
}

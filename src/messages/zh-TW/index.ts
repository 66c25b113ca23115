import chains from './chains.json';
import code from './code.json';
import browsing from './browsing.json';
import databases from './databases.json';
import delimited from './delimited.json';
import diff from './diff.json';
import editor from './editor.json';
import findings from './findings.json';
import formats from './formats.json';
import lab from './lab.json';
import matching from './matching.json';
import overview from './overview.json';
import panel from './panel.json';
import parquet from './parquet.json';
import problems from './problems.json';
import ranges from './ranges.json';
import servers from './servers.json';
import story from './story.json';
import strategies from './strategies.json';
import strategySteps from './strategySteps.json';
import teaching from './teaching.json';
import terms from './terms.json';

export const traditional = {
  ...terms,
  ...problems,
  ...delimited,
  ...formats,
  ...parquet,
  ...findings,
  ...matching,
  ...chains,
  ...ranges,
  ...diff,
  ...servers,
  ...databases,
  ...editor,
  ...panel,
  ...browsing,
  ...story,
  ...strategies,
  ...strategySteps,
  ...overview,
  ...code,
  ...teaching,
  ...lab,
};

import type { Remedy } from '../../join/remedy';
import type { panel as english } from '../en/panel';
import { digits, megabytesOf } from '../format';
import { delimiterName, JOIN, quoted, SIDE } from './words';

const KINDS = { matched: '已匹配', manyToMany: '多对多', leftOnly: '仅左侧', rightOnly: '仅右侧', keyless: '无键' };
const FORMATS = {
  delimited: '分隔文本',
  json: 'JSON',
  xlsx: 'Excel 工作簿',
  parquet: 'Parquet',
  imported: '导入的表',
  mysql: 'MySQL 表',
};

const MEANINGS = {
  inner: '只要两个文件中都有其键的行',
  left: '左表每一行，配上它的匹配或 NULL',
  right: '右表每一行，配上它的匹配或 NULL',
  full: '两个文件的每一行',
  semi: '左表中有匹配的行，每行一次',
  anti: '左表中没有匹配的行',
};

const MATCH_RULES = {
  exact: '区分空格和 Unicode 写法',
  case: '忽略大小写',
  number: '按数值比较数字',
  date: '按日期比较',
  'date:dmy': '日期中日在前',
  'date:mdy': '日期中月在前',
};

function remedy(change: Remedy): string {
  switch (change.option) {
    case 'match':
      return change.value.map((rule) => MATCH_RULES[rule]).join('；');
    case 'nulls':
      return `把${change.value.map(quoted).join('、')}当作无键`;
    case 'on':
      return '改用那个键';
    case 'setAside':
      return '搁置这类行';
    case 'expect':
      return '仍然连接';
    case 'header':
      return change.value ? '当作表头' : '当作数据';
    case 'quote':
      return '把引号当作普通字符';
    case 'skip':
      return typeof change.value === 'number' ? `跳过 ${digits(change.value)} 行` : '跳过若干行…';
    case 'delimiter':
      return typeof change.value === 'string' ? `按${delimiterName(change.value)}拆分` : '选择分隔符…';
    case 'encoding':
      return '选择编码…';
    case 'sheet':
      return '选择工作表…';
  }
}

export const panel: typeof english = {
  number: ({ count }) => digits(count),
  rowCount: ({ count }) => `${digits(count)} 行`,
  recordCount: ({ count }) => `${digits(count)} 条记录`,
  more: ({ count }) => `还有 ${digits(count)} 条`,
  typeName: ({ type }) => JOIN[type],
  typeMeaning: ({ type }) => MEANINGS[type],
  kindName: ({ kind }) => KINDS[kind],
  kindFilter: ({ kind }) => KINDS[kind],
  noKey: '无键',

  joinSettings: '连接设置',
  joinType: '连接类型',
  keyColumn: ({ side, part }) => `${SIDE[side]}表的键${part > 1 ? `，第 ${part} 部分` : ''}`,
  chooseColumn: '请选择…',
  addKeyPart: '给键增加一列',
  removeKeyPart: ({ part }) => `删除键的第 ${part} 部分`,
  suggestedKeys: '建议的键',
  noSuggestions: '没有哪两列的名称或取值相同。',
  matchRates: ({ left, right }) => `左表 ${left}%、右表 ${right}% 的行可以匹配`,
  fromSample: '只统计了每个文件开头的若干行。文件很大时，实际匹配的可能多得多。',
  matching: '匹配规则',
  rulesInForce: ({ count }) => `已启用 ${count} 条规则`,
  matchRule: ({ rule }) => MATCH_RULES[rule],
  dates: '日期',
  datesAsText: '按文本比较',
  nullWords: '表示无键的词',
  expect: '要求的关系',
  expectAnything: '不限',
  swapSides: '交换左右',
  reducers: 'reducer 数',
  saveResult: '保存结果',
  moreActions: '更多操作',
  saveJoin: '保存连接…',
  copyCommand: '复制命令行',
  saveUnmatched: ({ side, count }) => `保存${SIDE[side]}表未匹配的行（${digits(count)}）…`,
  saveParts: '保存为 part 文件…',
  saveRejects: '保存这些行…',
  saveHandout: '导出为网页…',
  saveFrame: ({ format }) => `将当前画面导出为 ${format}…`,
  editNotes: '编辑课程讲解',
  matchedRows: ({ left, right }) => `左 ${digits(left)} 行匹配右 ${digits(right)} 行`,
  unmatchedRows: ({ side, count }) => `仅${SIDE[side]}侧 ${digits(count)} 行`,
  fate: ({ rows, kept }) => `${rows}：此连接类型会${kept ? '保留' : '丢弃'}`,

  howRead: ({ file }) => `${file} 的读取方式`,
  openFile: '打开文件',
  hasHeader: '有表头',
  separator: '分隔符',
  separatorName: ({ delimiter }) => delimiterName(delimiter),
  quotes: '引号用于包围单元格',
  encoding: '编码',
  sheet: '工作表',
  skipLines: '跳过的行数',
  setAside: '搁置单元格过多的行',
  preview: '预览',
  tableShape: ({ format, columns, parts, gzip }) =>
    [FORMATS[format], gzip && 'gzip', parts && `${digits(parts)} 个文件`, `${digits(columns)} 列`]
      .filter(Boolean)
      .join('，'),

  views: '视图',
  flow: '流程',
  groups: '分组',
  compare: '对比',
  result: '结果',
  findings: '诊断',

  reading: '正在读取文件…',
  working: (progress) => `正在 ${progress.phase}… ${megabytesOf(progress)}`,
  cancel: '取消',
  run: '运行',
  runAgain: '重新运行',
  readyToRun: '可以开始了',
  readyToRunDetail: ({ megabytes }) => `这些文件共 ${digits(megabytes)} MB。请确认键，然后运行连接。`,
  needsKey: '请选择键',
  needsKeyDetail: '没有哪两列的名称或取值相同。请在上方为每个文件选择用来匹配的列。',
  failed: '连接无法运行',
  goToLine: ({ line }) => `转到第 ${digits(line)} 行`,
  noRecords: '没有可连接的内容',
  noRecordsDetail: '两个文件的表头下面都没有数据。',
  stale: '上次运行之后，输入有改动。',

  input: '输入',
  map: 'Map',
  mapDetail: '取出键，打上标记',
  shuffle: 'Shuffle',
  shuffleAndReduce: 'Shuffle 与 Reduce',
  shuffleDetail: ({ reducers }) => `hash(键) mod ${reducers}，排序，分组，配对`,
  output: '输出',
  rowsSoFar: ({ count, of }) => `${digits(count)} / ${digits(of)} 行`,
  mappers: ({ first, count }) =>
    count === 0 ? '没有 mapper' : `mapper ${first}${count > 1 ? `–${first + count - 1}` : ''}`,
  reducer: ({ reducer }) => `reducer ${reducer}`,
  keylessBox: '无键：不匹配任何记录',
  showcaseNote: ({ count, of }) =>
    `这里展示 ${digits(of)} 组中的 ${digits(count)} 组，每种情况各取一例。宽带代表全部记录。其他组可在“分组”中选择。`,
  picture: ({ view }) => `${view}图`,

  findKey: '查找键',
  groupKind: '组的种类',
  allGroups: '所有组',
  groupOrder: '组的顺序',
  reducerOrder: '按 reducer',
  sizeOrder: '按大小',
  keyGroups: '按键分成的组',
  groupCount: ({ count }) => `${digits(count)} 组`,
  leftByRight: '左 × 右',
  rowsOut: '行数',
  noGroupsFound: '没有符合条件的组。',
  keyTitle: ({ key }) => `键 ${key}`,
  keylessTitle: '没有键的记录',
  groupPlace: ({ n, of, reducer }) => `第 ${digits(n)} 组，共 ${digits(of)} 组 · reducer ${reducer}`,
  becauseHash: ({ hash, reducers, reducer }) => `，因为哈希值 ${hash} mod ${reducers} = ${reducer}`,
  showInFlow: '在流程中查看',
  showRows: '查看它的行',
  values: '值列表',
  alone: '单独输出',
  dotLegend: '一个圆点代表一行输出。',
  noRowsOut: ({ type }) => `在${JOIN[type]}中，这一组不产生任何行。`,
  code: '代码',
  pseudocode: '伪代码',
  copySql: '复制 SQL',
  sqlOmits: '这段 SQL 未包含的规则：',
  sqlOmitsTidying: '忽略键两端的空格；按 Unicode NFC 比较',
  sqlOmitsNulls: ({ words }) => `空键以及 ${words.join('、')} 都视为 NULL`,
  counters: '计数器',
  mapInputRecords: 'Map 输入记录',
  mapOutputRecords: 'Map 输出记录',
  reduceInputGroups: 'Reduce 输入组',
  reduceOutputRecords: 'Reduce 输出记录',

  possibleRows: '可能的行',
  wholeJoin: '整个连接',
  oneGroup: '当前组；可在“分组”中另选',

  rowKind: '行的种类',
  allRows: '所有行',
  rowOrder: '行的顺序',
  keyOrder: '按键的顺序',
  leftOrder: '按左表的顺序',
  columns: '选择列',
  findColumn: '查找列',
  moveUp: ({ column }) => `上移 ${column}`,
  moveDown: ({ column }) => `下移 ${column}`,
  indicator: '增加一列，注明来自哪一侧',
  keepKeys: '两侧的键各占一列',
  resetColumns: '重置',
  resultRows: '结果中的行',
  rowNumber: '行',
  rowTitle: ({ n }) => `第 ${digits(n)} 行`,
  showGroup: '查看所在的组',
  showAllKeys: '显示所有键',
  recordOf: ({ file, row }) => `${file} 第 ${digits(row)} 条记录`,
  noRows: '没有结果',
  noRowsDetail: ({ type }) => `${JOIN[type]}在这里不产生任何行。上方列出了其他类型的行数。`,

  warningCount: ({ count }) => `${digits(count)} 条警告`,
  noWarnings: '这个连接没有发现问题。',
  suchRows: ({ type, kept }) => `${JOIN[type]}会${kept ? '保留' : '丢弃'}这些行。`,
  keepWith: ({ type }) => `保留它们：${JOIN[type]}`,
  remedy,
  whereRowsWent: ({ type }) => `${JOIN[type]}中各行的去向`,
  keyNotOnOtherSide: '没有匹配',
  kept: '保留',
  dropped: '丢弃',
  rowsPerReducer: '每个 reducer 的行数',

  playback: '播放控制',
  currentStep: '当前步骤',
  play: '播放',
  pause: '暂停',
  nextStep: '下一步',
  previousStep: '上一步',
  nextGroup: '下一组',
  previousGroup: '上一组',
  timeline: '时间轴',
  stepOf: ({ n, of }) => `第 ${n} 步，共 ${of} 步`,
  speed: '速度',
};

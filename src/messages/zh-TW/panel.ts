import type { Remedy } from '../../join/remedy';
import type { panel as english } from '../en/panel';
import { digits, megabytesOf } from '../format';
import { delimiterName, JOIN, quoted, SIDE } from './words';

const KINDS = { matched: '已配對', manyToMany: '多對多', leftOnly: '僅左側', rightOnly: '僅右側', keyless: '無鍵' };
const FORMATS = {
  delimited: '分隔文字',
  json: 'JSON',
  xlsx: 'Excel 活頁簿',
  parquet: 'Parquet',
  imported: '匯入的資料表',
  mysql: 'MySQL 資料表',
};

const MEANINGS = {
  inner: '只要兩個檔案中都有其鍵的列',
  left: '左表每一列，配上它的對應列或 NULL',
  right: '右表每一列，配上它的對應列或 NULL',
  full: '兩個檔案的每一列',
  semi: '左表中有對應的列，每列一次',
  anti: '左表中沒有對應的列',
};

const MATCH_RULES = {
  exact: '區分空格和 Unicode 寫法',
  case: '忽略大小寫',
  number: '按數值比較數字',
  date: '按日期比較',
  'date:dmy': '日期中日在前',
  'date:mdy': '日期中月在前',
};

function remedy(change: Remedy): string {
  switch (change.option) {
    case 'match':
      return change.value.map((rule) => MATCH_RULES[rule]).join('；');
    case 'nulls':
      return `把${change.value.map(quoted).join('、')}當作無鍵`;
    case 'on':
      return '改用那個鍵';
    case 'setAside':
      return '擱置這類列';
    case 'expect':
      return '仍然聯結';
    case 'header':
      return change.value ? '當作標題列' : '當作資料';
    case 'quote':
      return '把引號當作普通字元';
    case 'skip':
      return typeof change.value === 'number' ? `跳過 ${digits(change.value)} 列` : '跳過若干列…';
    case 'delimiter':
      return typeof change.value === 'string' ? `按${delimiterName(change.value)}拆分` : '選擇分隔符號…';
    case 'encoding':
      return '選擇編碼…';
    case 'sheet':
      return '選擇工作表…';
  }
}

export const panel: typeof english = {
  number: ({ count }) => digits(count),
  rowCount: ({ count }) => `${digits(count)} 列`,
  recordCount: ({ count }) => `${digits(count)} 筆記錄`,
  more: ({ count }) => `還有 ${digits(count)} 筆`,
  typeName: ({ type }) => JOIN[type],
  typeMeaning: ({ type }) => MEANINGS[type],
  kindName: ({ kind }) => KINDS[kind],
  kindFilter: ({ kind }) => KINDS[kind],
  noKey: '無鍵',

  joinSettings: '聯結設定',
  joinType: '聯結類型',
  keyColumn: ({ side, part }) => `${SIDE[side]}表的鍵${part > 1 ? `，第 ${part} 部分` : ''}`,
  chooseColumn: '請選擇…',
  addKeyPart: '給鍵增加一欄',
  removeKeyPart: ({ part }) => `刪除鍵的第 ${part} 部分`,
  suggestedKeys: '建議的鍵',
  noSuggestions: '沒有哪兩欄的名稱或取值相同。',
  matchRates: ({ left, right }) => `左表 ${left}%、右表 ${right}% 的列可以配對`,
  fromSample: '只統計了每個檔案開頭的若干列。檔案很大時，實際配對的可能多得多。',
  matching: '比對規則',
  rulesInForce: ({ count }) => `已啟用 ${count} 項規則`,
  matchRule: ({ rule }) => MATCH_RULES[rule],
  dates: '日期',
  datesAsText: '按文字比較',
  nullWords: '表示無鍵的詞',
  expect: '要求的關係',
  expectAnything: '不限',
  swapSides: '交換左右',
  reducers: 'reducer 數',
  saveResult: '儲存結果',
  moreActions: '更多操作',
  saveJoin: '儲存聯結…',
  copyCommand: '複製命令列',
  saveUnmatched: ({ side, count }) => `儲存${SIDE[side]}表未配對的列（${digits(count)}）…`,
  saveParts: '儲存為 part 檔案…',
  saveRejects: '儲存這些列…',
  saveHandout: '匯出為網頁…',
  saveFrame: ({ format }) => `將目前畫面匯出為 ${format}…`,
  editNotes: '編輯課程說明',
  matchedRows: ({ left, right }) => `左 ${digits(left)} 列配對右 ${digits(right)} 列`,
  unmatchedRows: ({ side, count }) => `僅${SIDE[side]}側 ${digits(count)} 列`,
  fate: ({ rows, kept }) => `${rows}：此聯結類型會${kept ? '保留' : '丟棄'}`,

  howRead: ({ file }) => `${file} 的讀取方式`,
  openFile: '開啟檔案',
  hasHeader: '有標題列',
  separator: '分隔符號',
  separatorName: ({ delimiter }) => delimiterName(delimiter),
  quotes: '引號用於包圍儲存格',
  encoding: '編碼',
  sheet: '工作表',
  skipLines: '跳過的列數',
  setAside: '擱置儲存格過多的列',
  preview: '預覽',
  tableShape: ({ format, columns, parts, gzip }) =>
    [FORMATS[format], gzip && 'gzip', parts && `${digits(parts)} 個檔案`, `${digits(columns)} 欄`]
      .filter(Boolean)
      .join('，'),

  views: '檢視',
  flow: '流程',
  groups: '分組',
  compare: '對比',
  result: '結果',
  findings: '診斷',

  reading: '正在讀取檔案…',
  working: (progress) => `正在 ${progress.phase}… ${megabytesOf(progress)}`,
  cancel: '取消',
  run: '執行',
  runAgain: '重新執行',
  readyToRun: '可以開始了',
  readyToRunDetail: ({ megabytes }) => `這些檔案共 ${digits(megabytes)} MB。請確認鍵，然後執行聯結。`,
  needsKey: '請選擇鍵',
  needsKeyDetail: '沒有哪兩欄的名稱或取值相同。請在上方為每個檔案選擇用來比對的欄。',
  failed: '聯結無法執行',
  goToLine: ({ line }) => `轉到第 ${digits(line)} 列`,
  noRecords: '沒有可聯結的內容',
  noRecordsDetail: '兩個檔案的標題列下面都沒有資料。',
  stale: '上次執行之後，輸入有改動。',

  input: '輸入',
  map: 'Map',
  mapDetail: '取出鍵，打上標記',
  shuffle: 'Shuffle',
  shuffleAndReduce: 'Shuffle 與 Reduce',
  shuffleDetail: ({ reducers }) => `hash(鍵) mod ${reducers}，排序，分組，配對`,
  output: '輸出',
  rowsSoFar: ({ count, of }) => `${digits(count)} / ${digits(of)} 列`,
  mappers: ({ first, count }) =>
    count === 0 ? '沒有 mapper' : `mapper ${first}${count > 1 ? `–${first + count - 1}` : ''}`,
  reducer: ({ reducer }) => `reducer ${reducer}`,
  keylessBox: '無鍵：不與任何記錄配對',
  showcaseNote: ({ count, of }) =>
    `這裡展示 ${digits(of)} 組中的 ${digits(count)} 組，每種情況各取一例。色帶代表全部記錄。其他組可在「分組」中選擇。`,
  picture: ({ view }) => `${view}圖`,

  findKey: '尋找鍵',
  groupKind: '組的種類',
  allGroups: '所有組',
  groupOrder: '組的順序',
  reducerOrder: '按 reducer',
  sizeOrder: '按大小',
  keyGroups: '按鍵分成的組',
  groupCount: ({ count }) => `${digits(count)} 組`,
  leftByRight: '左 × 右',
  rowsOut: '列數',
  noGroupsFound: '沒有符合條件的組。',
  keyTitle: ({ key }) => `鍵 ${key}`,
  keylessTitle: '沒有鍵的記錄',
  groupPlace: ({ n, of, reducer }) => `第 ${digits(n)} 組，共 ${digits(of)} 組 · reducer ${reducer}`,
  becauseHash: ({ hash, reducers, reducer }) => `，因為雜湊值 ${hash} mod ${reducers} = ${reducer}`,
  showInFlow: '在流程中檢視',
  showRows: '檢視它的列',
  values: '值清單',
  alone: '單獨輸出',
  dotLegend: '一個圓點代表一列輸出。',
  noRowsOut: ({ type }) => `在${JOIN[type]}中，這一組不產生任何列。`,
  code: '程式碼',
  pseudocode: '虛擬碼',
  copySql: '複製 SQL',
  sqlOmits: '這段 SQL 未包含的規則：',
  sqlOmitsTidying: '忽略鍵兩端的空格；按 Unicode NFC 比較',
  sqlOmitsNulls: ({ words }) => `空鍵以及 ${words.join('、')} 都視為 NULL`,
  counters: '計數器',
  mapInputRecords: 'Map 輸入記錄',
  mapOutputRecords: 'Map 輸出記錄',
  reduceInputGroups: 'Reduce 輸入組',
  reduceOutputRecords: 'Reduce 輸出記錄',

  possibleRows: '可能的列',
  wholeJoin: '整個聯結',
  oneGroup: '目前組；可在「分組」中另選',

  rowKind: '列的種類',
  allRows: '所有列',
  rowOrder: '列的順序',
  keyOrder: '按鍵的順序',
  leftOrder: '按左表的順序',
  columns: '選擇欄',
  findColumn: '尋找欄位',
  moveUp: ({ column }) => `上移 ${column}`,
  moveDown: ({ column }) => `下移 ${column}`,
  indicator: '增加一欄，註明來自哪一側',
  keepKeys: '兩側的鍵各佔一欄',
  resetColumns: '重設',
  resultRows: '結果中的列',
  rowNumber: '列',
  rowTitle: ({ n }) => `第 ${digits(n)} 列`,
  showGroup: '檢視所在的組',
  showAllKeys: '顯示所有鍵',
  recordOf: ({ file, row }) => `${file} 第 ${digits(row)} 筆記錄`,
  noRows: '沒有結果',
  noRowsDetail: ({ type }) => `${JOIN[type]}在這裡不產生任何列。上方列出了其他類型的列數。`,

  warningCount: ({ count }) => `${digits(count)} 則警告`,
  noWarnings: '這個聯結沒有發現問題。',
  suchRows: ({ type, kept }) => `${JOIN[type]}會${kept ? '保留' : '丟棄'}這些列。`,
  keepWith: ({ type }) => `保留它們：${JOIN[type]}`,
  remedy,
  whereRowsWent: ({ type }) => `${JOIN[type]}中各列的去向`,
  keyNotOnOtherSide: '沒有對應',
  kept: '保留',
  dropped: '丟棄',
  rowsPerReducer: '每個 reducer 的列數',

  playback: '播放控制',
  currentStep: '目前步驟',
  play: '播放',
  pause: '暫停',
  nextStep: '下一步',
  previousStep: '上一步',
  nextGroup: '下一組',
  previousGroup: '上一組',
  timeline: '時間軸',
  stepOf: ({ n, of }) => `第 ${n} 步，共 ${of} 步`,
  speed: '速度',
};

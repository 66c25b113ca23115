import { SIDES } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import type { story as english } from '../en/story';
import { digits, shorten } from '../format';
import { JOIN, SIDE } from './words';

const value = (text: string): string => `「${shorten(text, 24)}」`;
const lead = ({ key }: { key?: string }): string => (key === undefined ? '無鍵：' : `鍵${value(key)}：`);
const nth = ({ n, of }: { n: number; of: number }): string =>
  of > 1 ? `第 ${digits(n)} 列，共 ${digits(of)} 列。` : '';
const listed = (types: JoinType[]): string => types.map((type) => JOIN[type]).join('、');

export const story: typeof english = {
  stepStart: ({ files, counts }) =>
    `${shorten(files.left)} 有 ${digits(counts.left)} 筆記錄，${shorten(files.right)} 有 ${digits(counts.right)} 筆。播放或逐步前進，看它們如何聯結。`,
  stepRead: ({ record }) => `每個 mapper 讀取一個檔案中屬於自己的分割，一次一筆記錄，例如${value(record)}。`,
  stepTag: ({ key, tag }) =>
    key === undefined
      ? 'mapper 按來源檔案給每筆記錄打上 L 或 R 標記，但沒有找到任何鍵。'
      : `mapper 取出鍵${value(key)}，並給記錄打上 ${tag} 標記，好讓 reducer 知道它來自哪個檔案。`,
  stepPartition: ({ key, hash, reducers, reducer }) =>
    reducers === 1 || key === undefined
      ? `所有記錄都發往${reducers === 1 ? '唯一的' : ''} reducer ${reducer}。`
      : `鍵決定 reducer，所以相同的鍵必定相遇：${value(key)}的雜湊值是 ${hash}，${hash} mod ${reducers} = ${reducer}。`,
  stepSort: '每個 reducer 的記錄按鍵排序，相同的鍵就排在了一起。',
  stepGroup: ({ groups }) => `鍵相同的記錄構成一組。一共 ${digits(groups)} 組，每組呼叫一次 reduce。`,

  stepReceive: ({ key, reducer, count }) =>
    key === undefined
      ? `最後，reducer ${reducer} 處理 ${digits(count)} 筆沒有鍵的記錄。缺少的鍵不與任何鍵配對，彼此之間也不配對。`
      : `reducer ${reducer} 收到鍵${value(key)}和一個清單，其中有 ${digits(count)} 個值。`,
  stepSplit: (step) => `${lead(step)}按標記把清單拆開，左側 ${digits(step.left)} 筆，右側 ${digits(step.right)} 筆。`,
  stepPair: (step) => `${lead(step)}${value(step.left)}與${value(step.right)}配對。${nth(step)}`,
  stepHasPartner: (step) =>
    `${lead(step)}${value(step.record)}有對應，${JOIN[step.type]}輸出它，且只輸出一次。${nth(step)}`,
  stepKeptAlone: (step) =>
    `${lead(step)}${value(step.record)}沒有對應，${JOIN[step.type]}${step.padded ? '讓它與 NULL 配對' : '輸出它'}。${nth(step)}`,
  stepRest: (step) => `${lead(step)}其餘 ${digits(step.more)} 列依此類推，共 ${digits(step.of)} 列。`,
  stepDropAlone: (step) =>
    `${lead(step)}沒有對應，${JOIN[step.type]}丟棄${SIDES.filter((side) => step[side] > 0)
      .map((side) => `${SIDE[side]}側的 ${digits(step[side])} 筆記錄`)
      .join('和')}。`,
  stepDropWitness: (step) =>
    `${lead(step)}右側的 ${digits(step.count)} 筆記錄只需存在即可，${JOIN[step.type]}不輸出右側。`,
  stepDropMatched: (step) => `${lead(step)}兩側都有記錄，${JOIN[step.type]}丟棄整組。`,
  stepEnd: ({ type, rows, groups }) => `完成。${JOIN[type]}從 ${digits(groups)} 組中得到 ${digits(rows)} 列。`,

  compareStart: '這裡的每一列都是聯結可能產生的結果。逐步前進，看哪些聯結類型會產生它。',
  comparePair: (step) =>
    `${lead(step)}${listed(step.pairing)}把${value(step.left)}與${value(step.right)}配對${step.leftOnce.length > 0 ? `；${listed(step.leftOnce)}只輸出左側記錄` : ''}。`,
  compareAlone: (step) => `${lead(step)}${value(step.record)}沒有對應，只有${listed(step.keeping)}保留它。`,
  compareRest: (step) => `${lead(step)}左側 ${digits(step.left)} 筆、右側 ${digits(step.right)} 筆記錄都依此類推。`,
};

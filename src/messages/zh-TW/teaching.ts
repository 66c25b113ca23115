import type { Both } from '../../join/description';
import type { teaching as english } from '../en/teaching';
import { digits } from '../format';
import { JOIN } from './words';

function keptAlone({ left, right }: Both<boolean>): string {
  if (left === right) return left ? '保留所有未配對的記錄' : '不保留未配對的記錄';
  return `只保留${left ? '左' : '右'}側未配對的記錄`;
}

export const teaching: typeof english = {
  present: '簡報',
  stopPresenting: '結束簡報',
  lessonNote: '課程說明',
  language: '語言',
  handoutPartial: ({ count, of }) => `本頁包含 ${digits(of)} 筆記錄中的 ${digits(count)} 筆。`,

  predict: '先猜一猜',
  predictIntro: '每一組開始 reduce 之前，會先請你猜它產生多少列。',
  predictQuestion: ({ type, left, right }) =>
    `左側 ${digits(left)} 筆，右側 ${digits(right)} 筆。${JOIN[type]}會輸出多少列？`,
  predictCheck: '送出',
  predictShow: '看答案',
  predictRight: '答對了。',
  predictWrong: ({ guess }) => `不是 ${digits(guess)}。`,
  predictScore: ({ right, of }) => `${of} 題答對 ${right} 題`,
  whyPairs: ({ left, right, rows }) =>
    `左側每筆記錄都與右側每筆記錄配對：${digits(left)} × ${digits(right)} = ${digits(rows)} 列。`,
  whyLeftOnce: ({ type, rows }) => `無論有多少對應，${JOIN[type]}都只把每筆左側記錄輸出一次：${digits(rows)} 列。`,
  whyNothing: ({ type }) => `兩側都有這個鍵，而${JOIN[type]}只要沒有對應的記錄：0 列。`,
  whyAlone: ({ type, rows, keyless, kept }) =>
    `${keyless ? '缺少的鍵不與任何鍵配對' : '只有一側有這個鍵'}，而${JOIN[type]}${keptAlone(kept)}：${digits(rows)} 列。`,
};

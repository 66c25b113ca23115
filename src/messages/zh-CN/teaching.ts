import type { Both } from '../../join/description';
import type { teaching as english } from '../en/teaching';
import { digits } from '../format';
import { JOIN } from './words';

function keptAlone({ left, right }: Both<boolean>): string {
  if (left === right) return left ? '保留所有未匹配的记录' : '不保留未匹配的记录';
  return `只保留${left ? '左' : '右'}侧未匹配的记录`;
}

export const teaching: typeof english = {
  present: '演示',
  stopPresenting: '结束演示',
  lessonNote: '课程讲解',
  language: '语言',
  handoutPartial: ({ count, of }) => `本页包含 ${digits(of)} 条记录中的 ${digits(count)} 条。`,

  predict: '先猜一猜',
  predictIntro: '每一组开始 reduce 之前，会先请你猜它产生多少行。',
  predictQuestion: ({ type, left, right }) =>
    `左侧 ${digits(left)} 条，右侧 ${digits(right)} 条。${JOIN[type]}会输出多少行？`,
  predictCheck: '提交',
  predictShow: '看答案',
  predictRight: '答对了。',
  predictWrong: ({ guess }) => `不是 ${digits(guess)}。`,
  predictScore: ({ right, of }) => `${of} 题答对 ${right} 题`,
  whyPairs: ({ left, right, rows }) =>
    `左侧每条记录都与右侧每条记录配对：${digits(left)} × ${digits(right)} = ${digits(rows)} 行。`,
  whyLeftOnce: ({ type, rows }) => `无论有多少匹配，${JOIN[type]}都只把每条左侧记录输出一次：${digits(rows)} 行。`,
  whyNothing: ({ type }) => `两侧都有这个键，而${JOIN[type]}只要没有匹配的记录：0 行。`,
  whyAlone: ({ type, rows, keyless, kept }) =>
    `${keyless ? '缺失的键不匹配任何键' : '只有一侧有这个键'}，而${JOIN[type]}${keptAlone(kept)}：${digits(rows)} 行。`,
};

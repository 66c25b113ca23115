import { SIDES } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import type { story as english } from '../en/story';
import { digits, shorten } from '../format';
import { JOIN, SIDE } from './words';

const value = (text: string): string => `“${shorten(text, 24)}”`;
const lead = ({ key }: { key?: string }): string => (key === undefined ? '无键：' : `键${value(key)}：`);
const nth = ({ n, of }: { n: number; of: number }): string =>
  of > 1 ? `第 ${digits(n)} 行，共 ${digits(of)} 行。` : '';
const listed = (types: JoinType[]): string => types.map((type) => JOIN[type]).join('、');

export const story: typeof english = {
  stepStart: ({ files, counts }) =>
    `${shorten(files.left)} 有 ${digits(counts.left)} 条记录，${shorten(files.right)} 有 ${digits(counts.right)} 条。播放或单步前进，看它们如何连接。`,
  stepRead: ({ record }) => `每个 mapper 读取一个文件中属于自己的分片，一次一条记录，例如${value(record)}。`,
  stepTag: ({ key, tag }) =>
    key === undefined
      ? 'mapper 按来源文件给每条记录打上 L 或 R 标记，但没有找到任何键。'
      : `mapper 取出键${value(key)}，并给记录打上 ${tag} 标记，好让 reducer 知道它来自哪个文件。`,
  stepPartition: ({ key, hash, reducers, reducer }) =>
    reducers === 1 || key === undefined
      ? `所有记录都发往${reducers === 1 ? '唯一的' : ''} reducer ${reducer}。`
      : `键决定 reducer，所以相同的键必定相遇：${value(key)}的哈希值是 ${hash}，${hash} mod ${reducers} = ${reducer}。`,
  stepSort: '每个 reducer 的记录按键排序，相同的键就排在了一起。',
  stepGroup: ({ groups }) => `键相同的记录构成一组。一共 ${digits(groups)} 组，每组调用一次 reduce。`,

  stepReceive: ({ key, reducer, count }) =>
    key === undefined
      ? `最后，reducer ${reducer} 处理 ${digits(count)} 条没有键的记录。缺失的键不匹配任何键，彼此之间也不匹配。`
      : `reducer ${reducer} 收到键${value(key)}和一个列表，其中有 ${digits(count)} 个值。`,
  stepSplit: (step) => `${lead(step)}按标记把列表拆开，左侧 ${digits(step.left)} 条，右侧 ${digits(step.right)} 条。`,
  stepPair: (step) => `${lead(step)}${value(step.left)}与${value(step.right)}配对。${nth(step)}`,
  stepHasPartner: (step) =>
    `${lead(step)}${value(step.record)}有匹配，${JOIN[step.type]}输出它，且只输出一次。${nth(step)}`,
  stepKeptAlone: (step) =>
    `${lead(step)}${value(step.record)}没有匹配，${JOIN[step.type]}${step.padded ? '让它与 NULL 配对' : '输出它'}。${nth(step)}`,
  stepRest: (step) => `${lead(step)}其余 ${digits(step.more)} 行依此类推，共 ${digits(step.of)} 行。`,
  stepDropAlone: (step) =>
    `${lead(step)}没有匹配，${JOIN[step.type]}丢弃${SIDES.filter((side) => step[side] > 0)
      .map((side) => `${SIDE[side]}侧的 ${digits(step[side])} 条记录`)
      .join('和')}。`,
  stepDropWitness: (step) =>
    `${lead(step)}右侧的 ${digits(step.count)} 条记录只需存在即可，${JOIN[step.type]}不输出右侧。`,
  stepDropMatched: (step) => `${lead(step)}两侧都有记录，${JOIN[step.type]}丢弃整组。`,
  stepEnd: ({ type, rows, groups }) => `完成。${JOIN[type]}从 ${digits(groups)} 组中得到 ${digits(rows)} 行。`,

  compareStart: '这里的每一行都是连接可能产生的结果。单步前进，看哪些连接类型会产生它。',
  comparePair: (step) =>
    `${lead(step)}${listed(step.pairing)}把${value(step.left)}与${value(step.right)}配对${step.leftOnce.length > 0 ? `；${listed(step.leftOnce)}只输出左侧记录` : ''}。`,
  compareAlone: (step) => `${lead(step)}${value(step.record)}没有匹配，只有${listed(step.keeping)}保留它。`,
  compareRest: (step) => `${lead(step)}左侧 ${digits(step.left)} 条、右侧 ${digits(step.right)} 条记录都依此类推。`,
};

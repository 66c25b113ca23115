import type { editor as english } from '../en/editor';
import { digits } from '../format';

export const editor: typeof english = {
  pickLeft: '选择左侧文件',
  pickRight: ({ file }) => `将 ${file} 与哪个文件连接？`,
  openFiles: '已打开',
  sameFolder: '同一文件夹',
  inWorkspace: '工作区',
  selfJoin: '它自己',
  browse: '浏览…',
  browseFolders: 'part 文件所在的文件夹…',
  selectTwoFiles: ({ count }) => `连接需要两个文件，现在选中了 ${count} 个。`,
  notOnThisMachine: 'Cogroup 只能使用它所在机器上的文件。',
  pickSample: '选择一个示例',
  pickLesson: '选择一课',
  ordersSample: '订单与商品',
  ordersSampleDetail: '两个没有表头的文本文件。键在一个文件中是第三列，在另一个中是第一列。',
  usersSample: '用户与日志',
  usersSampleDetail: '两侧都有未匹配的键，还有一个重复的键和一个空键。',
  saving: ({ file }) => `正在保存 ${file}`,
  saved: ({ file }) => `已保存 ${file}`,
  saveInputsFirst: '请先把两个输入都保存为文件，连接才能引用它们。',
  handoutSaved: ({ file, count, of }) =>
    `${file} 包含你的文件中${count === of ? `的全部 ${digits(of)} 条记录` : ` ${digits(of)} 条记录里的 ${digits(count)} 条`}。`,
  joinFileName: '未保存。连接文件的名称必须以 .join.json 结尾。',
  open: '打开',
  copied: '已复制到剪贴板',
};

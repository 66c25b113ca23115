export { groupScenes as gridScenes } from '../strategies';
export { groupInView } from '../timeline/story';

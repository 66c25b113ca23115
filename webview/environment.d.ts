declare module '*.svg' {
  const markup: string;
  export default markup;
}

declare module '*.css';

declare function acquireVsCodeApi<State>(): {
  postMessage(message: unknown): void;
  getState(): State | undefined;
  setState(state: State): void;
};

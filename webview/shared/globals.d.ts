/** esbuild gathers the style sheets that a view imports into one. */
declare module '*.css';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

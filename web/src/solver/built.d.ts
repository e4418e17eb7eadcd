// What Emscripten makes of ../../bridge.
declare module "@built/solver.mjs" {
  export interface Solver {
    request: Uint8Array;
    receive: (channel: number, bytes: ArrayBuffer) => void;
    _answer_request: (size: number) => void;
  }

  export default function start(options: {
    instantiateWasm: (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ) => void;
  }): Promise<Solver>;
}

// The package's own types describe its CommonJS build.
declare module 'dialog-polyfill/dist/dialog-polyfill.esm.js' {
  const dialogPolyfill: { registerDialog(dialog: HTMLDialogElement): void };
  export default dialogPolyfill;
}

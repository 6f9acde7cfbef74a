/** Another server holds the lock of a data folder. */
export class FolderInUse extends Error {
  constructor(folder: string, options: ErrorOptions) {
    super(`Another Gridroom is using ${folder}. Stop it, or give another folder with --data.`, options);
  }
}

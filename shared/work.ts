/** Long work, which yields often so that whoever runs it can let other rooms go first. */
export type Work<Result> = Generator<void, Result>;

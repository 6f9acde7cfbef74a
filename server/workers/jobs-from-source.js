// The entry point of a worker thread under `npm run dev` and in tests, where the jobs are still TypeScript.
import { register } from 'tsx/esm/api';

register();

export default (await import('./jobs.ts')).default;

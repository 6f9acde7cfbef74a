import { afterAll, afterEach } from 'vitest';
import { cleanUp, cleanUpAll } from './scope.ts';

afterEach(({ task }) => cleanUp(task.result?.state === 'fail'));
afterAll(cleanUpAll);

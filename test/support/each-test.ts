import { afterAll, afterEach } from 'vitest';
import { cleanUp, cleanUpAll } from './scope.ts';

afterEach(cleanUp);
afterAll(cleanUpAll);

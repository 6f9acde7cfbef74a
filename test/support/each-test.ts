import { afterEach } from 'vitest';
import { cleanUp } from './scope.ts';

afterEach(cleanUp);

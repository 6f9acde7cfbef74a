import { msg } from '@lit/localize';
import { Fields, type Value } from '../../scenario/json.ts';
import type { Problems } from '../../scenario/problems.ts';
import { RecordReader } from '../../scenario/record.ts';
import { vocabulary } from '../../scenario/words.ts';
import { RATE_BOUNDS } from './life.ts';
import type { Life } from './state.ts';

const RATES = ['pupEvery', 'calfEvery', 'starveAfter'] as const;

const rateField = vocabulary<keyof Life>(RATES.map((rate) => [rate, rate.toLowerCase()]));

/** The rates of a living ocean, from the object `life` or from beside it. Nothing if none is given. */
export function readLife(life: Value | undefined, beside: Fields, problems: Problems): Life | undefined {
  const loose = beside.pairs.filter(([key]) => rateField(key));
  if (life === undefined && loose.length === 0) return undefined;
  if (life !== undefined && !(life instanceof Fields))
    return problems.add(msg('life must be a record with pupEvery, calfEvery and starveAfter.'), {}, 'life');
  const rates = new RecordReader(
    new Fields([...(life?.pairs ?? []), ...loose]),
    rateField,
    { line: life?.line },
    problems,
  );
  const [pupEvery, calfEvery, starveAfter] = RATES.map((rate) => rates.integer(rate, ...RATE_BOUNDS));
  return pupEvery && calfEvery && starveAfter ? { pupEvery, calfEvery, starveAfter } : undefined;
}

import { finaleMaps, roundMaps } from '../../shared/activities/code/maps.ts';

export const SOURCE = '# To the end.\nwhile free("east"):\n    move("east")\n\nuse()\n';
const along = ({ map }) => `${'d'.repeat(map.items.find(({ kind }) => kind === 'red').col - 1)}g`;

/** What a page sends when it has run that in a round with the seed 1. */
export const CORRIDOR = {
  type: 'program',
  challenge: 'corridor',
  source: SOURCE,
  routes: roundMaps('corridor', 1).map(along),
  finaleRoutes: finaleMaps('corridor').map(along),
} as const;

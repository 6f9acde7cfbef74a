import type { ActivityState, ActivityName, StartActivity } from '../../shared/activities/models.ts';
import { Lazy } from '../components/lazy.ts';
import type { ActivityView } from './activity-view.ts';

const REGISTRY: { [Name in ActivityName]: Lazy<ActivityView<ActivityState<Name>, StartActivity<Name>>> } = {
  rescue: new Lazy(async () => (await import('./rescue/view.ts')).rescueView),
  arena: new Lazy(async () => (await import('./arena/view.ts')).arenaView),
  race: new Lazy(async () => (await import('./race/view.ts')).raceView),
  predict: new Lazy(async () => (await import('./predict/view.ts')).predictView),
  guard: new Lazy(async () => (await import('./guard/view.ts')).guardView),
  code: new Lazy(async () => (await import('./code/view.ts')).codeView),
};

/** The view of each activity. Hand a view only its own state and commands. */
export const ACTIVITY_VIEWS: Readonly<Record<ActivityName, Lazy<ActivityView>>> = REGISTRY;

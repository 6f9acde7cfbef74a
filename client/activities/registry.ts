import type { Activity, ActivityName, StartActivity } from '../../shared/activities/models.ts';
import type { ActivityView } from './activity-view.ts';

const REGISTRY: { [Name in ActivityName]: () => Promise<ActivityView<Activity<Name>, StartActivity<Name>>> } =
  {
    rescue: async () => (await import('./rescue/view.ts')).rescueView,
    race: async () => (await import('./race/view.ts')).raceView,
    predict: async () => (await import('./predict/view.ts')).predictView,
    guard: async () => (await import('./guard/view.ts')).guardView,
    code: async () => (await import('./code/view.ts')).codeView,
  };

/** The way to load the view of each activity. Hand a view only its own state and commands. */
export const ACTIVITY_VIEWS: Readonly<Record<ActivityName, () => Promise<ActivityView>>> = REGISTRY;

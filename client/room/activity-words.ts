import { msg, str } from '@lit/localize';
import type { ActivityListed } from '../../shared/protocol/api.ts';
import { language } from '../locales/language.ts';
import { activityView } from './views.ts';

/** What kind an activity is, with its challenges if it has any: "Code 1–3". */
export function kindOf({
  activity,
  challenges,
  titles,
}: Pick<ActivityListed, 'activity' | 'challenges' | 'titles'>): string {
  const view = activityView(activity);
  const name = view?.name() ?? activity;
  return challenges && view?.challenges ? `${name} ${view.challenges.numbers(challenges, titles)}` : name;
}

/** What an activity is called in a list. */
export function titleOf(listed: ActivityListed): string {
  return listed.title || kindOf(listed);
}

/** A day by this device's calendar, with its year unless that is the present one. */
export function dayOf(time: number, details: Intl.DateTimeFormatOptions = {}): string {
  const year = new Date(time).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(time).toLocaleString(language(), { day: 'numeric', month: 'short', year, ...details });
}

/** When some work is due. One that is due as its day ends needs no hour. */
export function dueText(due: number): string {
  const isEndOfDay = new Date(due + 1000).getDate() !== new Date(due).getDate();
  const day = dayOf(due, { weekday: 'short', ...(!isEndOfDay && { hour: 'numeric', minute: '2-digit' }) });
  return msg(str`Due ${day}`);
}

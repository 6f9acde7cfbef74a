// The elements that every activity needs. They load with the first one, and keep a player's first load small.
import './activity-panel.ts';
import './standings.ts';

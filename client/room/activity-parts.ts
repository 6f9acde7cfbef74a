import './activity-panel.ts';
import './standings.ts';

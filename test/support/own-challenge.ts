/** A teacher's challenge. Its gap is in the bottom row on the shown map, and in the top row on the hidden one. */
export const BRIDGE = {
  id: 'bridge',
  title: 'The bridge',
  goal: 'Find the gap.',
  maps: ['ME ## JR\n-- ## --\n-- -- --'],
  hidden: ['ME -- JG\n## ## ##\n$$ $$ $$'],
  par: 9,
};

/** The routes that clear the two. */
export const BRIDGE_ROUTES = ['ssddwg', 'dg'];

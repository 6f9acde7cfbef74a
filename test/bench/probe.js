// Loaded into every server under test, so that all are measured alike and from within.
process.on('message', ({ collect }) => {
  if (collect) globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpuMicros: user + system, resident: process.memoryUsage.rss() });
});

// `npm run dev`: the server, with vite serving the pages and their hot reload on the same port.
import { createServer, type ViteDevServer } from 'vite';
import { serveCommand } from './serve.ts';

let vite: ViteDevServer | undefined;

await serveCommand(async (http) => {
  vite = await createServer({ server: { middlewareMode: true, hmr: { server: http } }, appType: 'spa' });
  return vite.middlewares;
}).parseAsync();
await vite?.close();

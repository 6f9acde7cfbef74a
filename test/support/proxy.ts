import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { later } from './scope.ts';

/**
 * What a link does with bytes: `hold` keeps them for later; `lose` throws them away for good, without closing;
 * `lose-answers` lets the client's through and throws away the server's; `unread` leaves the server's unread.
 */
type Fault = 'none' | 'hold' | 'lose' | 'lose-answers' | 'unread';

/** A TCP proxy on loopback that can do to its links what school Wi-Fi does. */
export async function faultyProxy(target: string) {
  const links = new Set<ReturnType<typeof relay>>();
  const proxy = {
    url: '',
    links,
    /** What links that open from now on begin with. */
    fault: 'none' as Fault,
    webSockets: 'pass' as 'pass' | 'refuse' | 'swallow',
    happened: { opened: 0, dropped: 0, held: 0, answersLost: 0 },
    /** Sets the fault of every link, present and future. Those that have lost bytes stay dead. */
    set(fault: Fault) {
      proxy.fault = fault;
      for (const link of links) link.set(fault);
    },
    dropAll: () => links.forEach((link) => link.drop()),
  };

  function relay(client) {
    const server = connect(Number(new URL(target).port), '127.0.0.1').setNoDelay();
    let fault = proxy.fault;
    let held: (() => void)[] = [];
    const pass = (action: () => void) => {
      if (fault === 'hold') {
        proxy.happened.held++;
        held.push(action);
      } else if (fault !== 'lose') action();
    };
    const close = () => {
      links.delete(link);
      client.destroy();
      server.destroy();
    };
    const link = {
      close,
      set(next: Fault) {
        if (fault !== 'lose' && fault !== 'lose-answers') fault = next;
        server[fault === 'unread' ? 'pause' : 'resume']();
        if (fault === 'hold') return;
        for (const action of held) pass(action);
        held = [];
      },
      drop() {
        proxy.happened.dropped++;
        close();
      },
    };
    client.on('data', (bytes) => {
      if (proxy.webSockets !== 'pass' && /^upgrade: websocket/im.test(bytes.toString('latin1'))) {
        if (proxy.webSockets === 'refuse') client.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
      } else pass(() => server.write(bytes));
    });
    server.on('data', (bytes) => {
      if (fault !== 'lose-answers') pass(() => client.write(bytes));
      else if (/43\d+\[\{"seq"/.test(bytes.toString('latin1'))) proxy.happened.answersLost++;
    });
    client.on('error', () => {}).on('close', () => pass(() => server.end(close)));
    server.on('error', () => {}).on('close', () => pass(() => client.end(close)));
    return link;
  }

  const listener = createServer({ noDelay: true }, (client) => {
    proxy.happened.opened++;
    links.add(relay(client));
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  later(() => {
    listener.close();
    links.forEach((link) => link.close());
  });
  proxy.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`;
  return proxy;
}

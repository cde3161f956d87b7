'use strict';
// Child process of load.js. Arguments: port, and a PostgreSQL URL or nothing.
const { Server } = require('boardgame.io/server');
const { PostgresStore } = require('bgio-postgres');
const { cards } = require('./games');

const [port, pgUrl] = process.argv.slice(2);
const db = pgUrl ? new PostgresStore(pgUrl, { logging: false }) : undefined;

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuUs: user + system, rss: process.memoryUsage.rss() });
});

// run() has no host option and listens on every interface by default.
// It passes `port` to net.Server.listen(), which accepts an options object.
Server({ games: [cards], origins: false, db })
  .run({ port: { host: '127.0.0.1', port: Number(port) } })
  .then(({ appServer }) => process.send(appServer.address()));

'use strict';
// The server process, the lobby API and a raw socket.io player.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { io } = require('socket.io-client');

const TIMEOUT_MS = 20000;
const next = (emitter, event) => once(emitter, event, { signal: AbortSignal.timeout(TIMEOUT_MS) });

async function startServer(port, pgUrl) {
  const env = { ...process.env, NODE_ENV: 'production' };
  delete env.FLATFILE_DIR;
  const child = fork(path.join(__dirname, 'server.js'), pgUrl ? [port, pgUrl] : [port], {
    env, stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const [{ address }] = await next(child, 'message');
  if (address !== '127.0.0.1') throw new Error(`server listens on ${address}`);
  return {
    url: `http://127.0.0.1:${port}`,
    async usage() { child.send('usage'); return (await next(child, 'message'))[0]; },
    async kill() { child.kill('SIGKILL'); await next(child, 'exit'); },
  };
}

async function post(url, body) {
  const reply = await fetch(url, {
    method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  return reply.json();
}

class Player {
  constructor(url, game, id) {
    Object.assign(this, { url, game, id });
    this.socket = io(`${url}/${game}`, { transports: ['websocket'], forceNew: true, reconnection: false });
    this.socket.on('update', (_, state, log) => Object.assign(this, { state, log }));
  }

  wait(event) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no ${event} in time`)), TIMEOUT_MS).unref();
      this.socket.once(event, (...args) => { clearTimeout(timer); resolve(args); });
    });
  }

  async sync(matchID, credentials) {
    Object.assign(this, { matchID, credentials });
    this.socket.emit('sync', matchID, this.id, credentials, 2);
    [, this.syncInfo] = await this.wait('sync');
    this.state = this.syncInfo.state;
  }

  send(type, payload) {
    const action = { type, payload: { ...payload, playerID: this.id, credentials: this.credentials } };
    this.socket.emit('update', action, this.state._stateID, this.matchID, this.id);
  }

  move(name, ...args) { this.send('MAKE_MOVE', { type: name, args }); }
}

const connectPair = (url, game) => ['0', '1'].map((id) => new Player(url, game, id));

async function newMatch(pair) {
  const lobby = `${pair[0].url}/games/${pair[0].game}`;
  const { matchID } = await post(`${lobby}/create`, { numPlayers: 2 });
  const seats = [];
  for (const { id } of pair) seats.push(await post(`${lobby}/${matchID}/join`, { playerID: id, playerName: id }));
  for (const [i, player] of pair.entries()) await player.sync(matchID, seats[i].playerCredentials);
}

// Plays one move of the load game. Resolves when both players have the update,
// with the time in ms until the mover had it.
async function playMove(pair) {
  const mover = pair[pair[0].state.ctx.currentPlayer];
  const start = performance.now();
  const acked = mover.wait('update').then(() => performance.now() - start);
  const seen = pair[1 - mover.id].wait('update');
  mover.move('play', mover.state.G.moves % mover.state.G.hands[mover.id].length);
  return (await Promise.all([acked, seen]))[0];
}

module.exports = { startServer, connectPair, newMatch, playMove };

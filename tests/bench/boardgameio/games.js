'use strict';
const { INVALID_MOVE } = require('boardgame.io/core');

const MOVES_PER_MATCH = 200;
const HAND = 7;
const SUITS = ['amber', 'coral', 'slate', 'olive'];

function setup({ random }) {
  const deck = random.Shuffle(
    Array.from({ length: 64 }, (_, id) => ({
      id, name: `Card ${id}`, suit: SUITS[id % 4], rank: 1 + (id % 13), cost: id % 5,
    })),
  );
  const hands = { 0: deck.splice(0, HAND), 1: deck.splice(0, HAND) };
  return { deck, hands, discard: [], score: { 0: 0, 1: 0 }, bids: {}, rolls: [], moves: 0 };
}

// The deck and the other player's hand and bid are hidden.
function playerView({ G, playerID }) {
  const own = (byPlayer, mask) =>
    Object.fromEntries(Object.entries(byPlayer).map(([p, v]) => [p, p === playerID ? v : mask(v)]));
  return { ...G, deck: G.deck.length, hands: own(G.hands, (h) => h.length), bids: own(G.bids, () => null) };
}

// The load game: play a card, roll a die, draw a card. The state is about 4 KB of JSON.
const cards = {
  name: 'cards', setup, playerView,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play({ G, playerID, random }, index) {
      const [card] = G.hands[playerID].splice(index, 1);
      if (!card) return INVALID_MOVE;
      G.discard.push(card);
      G.score[playerID] += card.rank + random.D6();
      if (G.deck.length === 0) G.deck = random.Shuffle(G.discard.splice(0));
      G.hands[playerID].push(G.deck.pop());
      G.moves += 1;
    },
  },
  endIf: ({ G }) => (G.moves >= MOVES_PER_MATCH ? { score: G.score } : undefined),
};

module.exports = { cards };

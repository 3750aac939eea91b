// The peer: boardgame.io, hosting a game in which five seats take turns to count.
// It keeps its matches in memory, unless FLATFILE_DIR names a folder.

const { Origins, Server } = require("boardgame.io/server");

const counting = {
  name: "counting",
  setup: () => ({ counts: [0, 0, 0, 0, 0] }),
  moves: {
    count({ G, playerID }) {
      G.counts[playerID] += 1;
    },
  },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true, // which spares it a copy of the state at each move
};

Server({ games: [counting], origins: [Origins.LOCALHOST] })
  .run({ port: 0 })
  .then(({ appServer }) => console.log(`127.0.0.1:${appServer.address().port}`));

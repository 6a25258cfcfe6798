// Four-seat Oh Sh*t! in both presets, on boardgame.io. Its arguments are a port and, unless the
// matches are to stay in memory, a folder or a PostgreSQL address.
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const COLOURS = ["brown", "yellow", "green", "blue", "pink"];
const POOS = [...COLOURS, "unicorn"];
const KIT = ["toilet", "suppository"];
const LIBRARY = { ...Object.fromEntries(COLOURS.map((colour) => [colour, 24])), unicorn: 8, toilet: 8, constipation: 16, suppository: 8 };

const count = (pile, card) => pile.filter((poo) => poo === card).length;
const living = (G) => [0, 1, 2, 3].filter((seat) => !G.out.includes(seat));
const limit = (G, seat) => (G.party ? Math.max(2, 5 - Math.floor(G.players[seat].turns / 8) - G.out.length) : 5);
const atLimit = (G, seat) => G.players[seat].pile.length >= limit(G, seat);

function land(G, card, victim) {
  if (POOS.includes(card)) victim.pile.push(card);
  else victim.actions.push(card);
  if (card === "constipation") victim.constipated = true;
  if (card === "suppository") {
    victim.constipated = false;
    G.discard.push(...victim.pile.splice(-1));
  }
  const match = Math.max(...COLOURS.map((colour) => count(victim.pile, colour))) + count(victim.pile, "unicorn");
  if (!victim.constipated && (card === "toilet" || match >= 3)) G.discard.push(...victim.pile.splice(0));
}

const ohshit = (preset) => ({
  name: preset,
  disableUndo: true,
  setup({ random }) {
    const library = random.Shuffle(Object.entries(LIBRARY).flatMap(([card, copies]) => Array(copies).fill(card)));
    const player = () => ({ hand: [...KIT, ...library.splice(-3)], pile: [], actions: [], constipated: false, turns: 0 });
    return { players: [0, 1, 2, 3].map(player), library, discard: [], out: [], lastChance: false, party: preset === "party" };
  },
  turn: {
    maxMoves: 1,
    order: {
      first: () => 0,
      next: ({ G, ctx }) => living(G).find((seat) => seat > ctx.playOrderPos) ?? living(G)[0],
    },
    onBegin({ G, ctx, random }) {
      G.lastChance = atLimit(G, ctx.playOrderPos);
      if (!G.library.length) G.library = random.Shuffle(G.discard.splice(0));
      G.players[ctx.playOrderPos].hand.push(...G.library.splice(-1));
    },
  },
  moves: {
    play: {
      client: false,
      move({ G, ctx }, card, target) {
        const seat = ctx.playOrderPos;
        const { hand } = G.players[seat];
        if (!hand.includes(card) || !living(G).includes(target)) return INVALID_MOVE;
        hand.splice(hand.indexOf(card), 1);
        land(G, card, G.players[target]);
        if (G.lastChance && atLimit(G, seat)) G.out.push(seat);
        G.players[seat].turns += 1;
      },
    },
  },
  endIf: ({ G, ctx }) => (living(G).length === 1 || ctx.turn > 1000 ? { left: living(G) } : undefined),
  playerView: ({ G, playerID }) => ({
    library: G.library.length,
    discard: G.discard.length,
    hand: G.players[playerID]?.hand,
    players: G.players.map(({ pile, actions, constipated, hand }, seat) => (
      { pile, actions, constipated, hand: hand.length, limit: limit(G, seat), out: G.out.includes(seat) }
    )),
  }),
});

function store(place) {
  if (!place) return undefined;
  if (!place.startsWith("postgres:")) return new FlatFile({ dir: place });
  const { PostgresStore } = require("bgio-postgres");
  return new PostgresStore(place, { logging: false });
}

const server = Server({ games: ["rulebook", "party"].map(ohshit), origins: false, db: store(process.argv[3]) });
// Its `run` listens on every interface, which a benchmark has no need of.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));

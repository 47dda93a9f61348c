// Where things are on the board: a trail that zigzags up ten rows, from base camp to the summit.
// Or the board is a hundred square: every row runs from left to right, and ten more is straight up.

export const WIDTH = 1040;
export const HEIGHT = 1236;
export const START = 0;
export const SUMMIT = 101;
export const CAMP_WIDTH = 880;

const PITCH = 100;

/** Whether the page's board is a hundred square. `Board.layOut` sets it. */
export const layout = { square: false };

export function centre(space) {
  if (space === START) return { x: WIDTH / 2, y: 1186 };
  if (space === SUMMIT) return { x: layout.square ? 70 : WIDTH / 2, y: 76 };
  const row = Math.floor((space - 1) / 10);
  const along = (space - 1) % 10;
  return { x: 70 + PITCH * (row % 2 && !layout.square ? 9 - along : along), y: 1090 - PITCH * row };
}

/** Pawns that share a tile shrink, in one row or two, and still leave its colours clear. */
function inCrowd({ x, y }, place, crowd) {
  const across = crowd <= 2 ? crowd : Math.ceil(crowd / 2);
  const scale = [1, 0.66, 0.46, 0.36][across - 1] * (crowd > 2 && across === 2 ? 0.8 : 1);
  const drop = crowd <= 2 ? 5 * (crowd - 1) : place < across ? -24 : 8;
  return { x: x + ((place % across) - (across - 1) / 2) * 74 * scale, y: y + drop, scale };
}

/** Where each pawn stands, as `spots[seat][i]`. */
export function spots(pawns) {
  const all = pawns.flat();
  const sharing = (others, space) => others.filter((other) => other === space).length;
  return pawns.map((pair, seat) =>
    pair.map((space, i) => {
      const { x, y } = centre(space);
      const outwards = seat % 2 ? 1 : -1;
      const rank = 2 * Math.floor(seat / 2);
      if (space === START) return { x: x + outwards * (115 + 88 * (rank + i)), y: y + 16, scale: 1 };
      if (space === SUMMIT && layout.square) return { x: x + 112 + 88 * (2 * seat + i), y: y + 20, scale: 1 };
      if (space === SUMMIT) return { x: x + outwards * (112 + 88 * (rank + 1 - i)), y: y + 20, scale: 1 };
      return inCrowd({ x, y }, sharing(all.slice(0, 2 * seat + i), space), sharing(all, space));
    }),
  );
}

export const at = ({ x, y }) => `translate(${x} ${y})`;

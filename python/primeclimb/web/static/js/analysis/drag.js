// Moving pawns by hand: drag one, or tap it and then its new space.

import { CAMP_WIDTH, HEIGHT, START, WIDTH, centre } from "../board/geometry.js";

const TAP = 20;

function nearest(point, spaces) {
  const distance = (_, space) => {
    const { x, y } = centre(space);
    const across = Math.abs(point.x - x) - (space === START ? CAMP_WIDTH / 2 : 0);
    return Math.hypot(Math.max(across, 0), point.y - y);
  };
  const distances = spaces.map(distance);
  return distances.indexOf(Math.min(...distances));
}

/** While the board has the class `loose`, `put(seat, from, to)` is told of each pawn moved, or put back. */
export function loosenPawns(board, put) {
  const { element, pawns } = board;
  const place = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  const tokenAt = ({ target }) =>
    element.classList.contains("loose") && pawns.tokens.flat().find((token) => token.element.contains(target));

  function drop(token, from, to) {
    const { seat, space } = token;
    if (Math.hypot(to.x - from.x, to.y - from.y) > TAP) {
      const onBoard = to.x > 0 && to.x < WIDTH && to.y > 0 && to.y < HEIGHT;
      return put(seat, space, onBoard ? nearest(to, board.spaces) : space);
    }
    if (token.element.classList.contains("chosen")) return put(seat, space, space);
    pawns.offer([], token);
    board.listen((target) => put(seat, space, target));
  }

  // Else a finger on a pawn would scroll the page.
  element.addEventListener("touchstart", (event) => tokenAt(event) && event.preventDefault(), { passive: false });

  element.onpointerdown = (down) => {
    const token = down.isPrimary && down.button === 0 && tokenAt(down);
    if (!token) return;
    const [from, { style }] = [place(down), token.element];
    const resting = style.transform;
    const release = () => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      style.transform = resting;
    };
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (move) => {
      const { x, y } = place(move);
      style.transform = `translate(${x}px, ${y}px) scale(1.2)`;
    };
    element.onpointercancel = release;
    element.onpointerup = (up) => {
      release();
      drop(token, from, place(up));
    };
  };
}

// The line to the program. Each message of ours answers one order, but for the first.

/** @type {(obey: (order: any) => Promise<object> | object) => void} */
export function takeOrders(obey) {
  const socket = new WebSocket(`ws://${location.host}/.ttt/line`);
  const answer = (/** @type {object} */ value) => socket.send(JSON.stringify(value, wellFormed));
  socket.onopen = () => answer({});
  socket.onmessage = async ({ data }) => {
    try {
      answer(await obey(JSON.parse(data)));
    } catch (error) {
      answer({ failure: String(/** @type {Error} */ (error)?.stack ?? error) });
    }
  };
}

/** Text that was cut inside a character would not be read as JSON. @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value);

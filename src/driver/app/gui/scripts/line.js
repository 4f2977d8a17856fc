// The line to the program: each request carries the answer to one order, and brings back the next.

/** @type {(obey: (order: any) => Promise<object> | object) => Promise<void>} */
export async function takeOrders(obey) {
  let answer = {};
  for (;;) {
    const response = await fetch("/.ttt/line", { method: "POST", body: JSON.stringify(answer, wellFormed) });
    if (!response.ok) return;
    try {
      answer = await obey(await response.json());
    } catch (error) {
      answer = { failure: String(/** @type {Error} */ (error)?.stack ?? error) };
    }
  }
}

/** Text that was cut inside a character would not be read as JSON. @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value);

// Calling a function in another worker or page.

/**
 * @param {{postMessage: Function}} target @param {string} name @param {...any} values Ports are handed over.
 * @returns {Promise<any>}
 */
export function call(target, name, ...values) {
  const { port1, port2 } = new MessageChannel();
  target.postMessage({ name, values, reply: port2 }, [port2, ...values.filter((value) => value instanceof MessagePort)]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.result);
    };
  });
}

/** @param {Record<string, Function>} functions @returns {(event: MessageEvent) => Promise<void>} */
export const answering = (functions) => async ({ data: { name, values, reply } }) => {
  try {
    reply.postMessage({ result: await functions[name](...values) });
  } catch (error) {
    reply.postMessage({ error: error.message });
  }
};

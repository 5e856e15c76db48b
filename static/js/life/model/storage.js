// Drawings too long for an address, kept in this browser. An entry is never rewritten,
// so no tab can spoil another's, and every address in the history stays good.

const FORMAT = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Promise<boolean> | undefined} */
let persistence;

/** @param {IDBTransactionMode} mode */
async function entries(mode) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("algoboard-life", FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drawings");
    opening.onsuccess = () => {
      opening.result.onclose = () => (database = undefined);
      resolve(opening.result);
    };
    opening.onerror = () => reject(opening.error);
  });
  return (await database).transaction("drawings", mode).objectStore("drawings");
}

/** @param {IDBRequest} request */
function committed(request) {
  const transaction = /** @type {IDBTransaction} */ (request.transaction);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string} query
 * @returns {Promise<string>} the id to find it by
 */
export async function store(query) {
  // Safari clears a site's storage after seven idle days unless it is persistent.
  persistence ??= navigator.storage?.persist?.();
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return committed((await entries("readwrite")).add({ format: FORMAT, query }, id));
}

/**
 * @param {string} id
 * @returns {Promise<string>}
 */
export async function retrieve(id) {
  const entry = await committed((await entries("readonly")).get(id));
  if (entry?.format !== FORMAT) throw new Error(`No drawing ${id} in this browser`);
  return entry.query;
}

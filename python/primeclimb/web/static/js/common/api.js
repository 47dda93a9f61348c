// Talking to the server, which keeps no game: each request carries the record.

const STOPPED =
  "The server is not answering. Your game is safe in this tab: run “primeclimb web” again, then choose Try again.";

export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export async function ask(path, body, signal) {
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { ...posting, signal });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(STOPPED);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(text, response.status);
  return JSON.parse(text);
}

/** Gives each new job a signal, and cancels the job before it. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** For `catch`: a cancelled job is no error, a refusal is shown, and anything else is a bug. */
export const onRefusal = (show) => (error) => {
  if (error instanceof Refusal) show(error);
  else if (error.name !== "AbortError") throw error;
};

// Talking to the server, which keeps no game: each request carries the record.

const STOPPED =
  "The server is not answering. Your game is safe in this tab: run “primeclimb web” again, then choose Try again.";

const RESEND_MS = 200;

/** The status of a request that the server understood, and would refuse again. */
export const REFUSED = 400;

class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** The text of the answer. Each whole line before it is news of how a long job is going. */
async function read(response, onNews) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    if (lines.length) queueMicrotask(() => onNews(JSON.parse(lines.at(-1))));
  }
  return rest;
}

/** Wi-Fi drops connections, and Safari never resends a POST by itself, so a lost request is sent once more. */
async function fetchTwice(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    return fetch(address, options);
  }
}

export async function ask(path, body, signal, onNews = () => {}) {
  // The server counts an answer to a sum only once for each id.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Request-Id": id },
    body: JSON.stringify(body),
  };
  let response, text;
  try {
    response = await fetchTwice(`api/${path}`, { ...posting, signal });
    const streaming = response.headers.get("Content-Type") === "application/x-ndjson";
    text = await (streaming ? read(response, (news) => signal?.aborted || onNews(news)) : response.text());
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(STOPPED);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(text, response.status);
  const answer = JSON.parse(text);
  if (answer.refusal) throw new Refusal(answer.refusal, REFUSED);
  return answer;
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

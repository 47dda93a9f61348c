// Talking to the server, which keeps no game: each request carries the record.

const STOPPED =
  "The server is not answering. Your game is safe in this tab: run “primeclimb web” again, then choose Try again.";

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

export async function ask(path, body, signal, onNews = () => {}) {
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { ...posting, signal });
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

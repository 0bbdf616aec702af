// A socket that reconnects by itself. Sending it "table" asks for the table as it stands.
const QUIET_MS = 15_000; // After this long with no message, ask for the table; after twice it, reconnect.

export function keepOpen(path, onMessage, onLost) {
  let socket = null;
  let heardAt = 0;
  let retries = 0;

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    heardAt = Date.now();
    socket.onmessage = (message) => {
      [heardAt, retries] = [Date.now(), 0];
      const fresh = JSON.parse(message.data);
      if (fresh) onMessage(fresh);
    };
    socket.onclose = reconnect;
  }

  function reconnect() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    onLost();
    setTimeout(connect, Math.min(4000, 250 * 2 ** retries++) * (0.5 + Math.random()));
  }

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  connect();
  setInterval(() => {
    const quiet = Date.now() - heardAt;
    if (socket && quiet > 2 * QUIET_MS) reconnect();
    else if (isOpen() && quiet > QUIET_MS) socket.send("table");
  }, 5000);
  return { isOpen, send: (text) => isOpen() && socket.send(text) };
}

// One voice at a time. A headless stream has no speakers, and mixes the sound itself.
let speakers = null;
let sound = null;
let latest = "";

// `wav` is in base64, and an empty one cuts the line short.
export async function play(wav) {
  if (window.onVoice) return window.onVoice(wav);
  sound?.stop();
  [sound, latest] = [null, wav];
  if (!wav) return;
  speakers ??= new AudioContext();
  speakers.resume(); // Outside OBS, a browser stays silent until the page has been clicked.
  const buffer = await speakers.decodeAudioData(Uint8Array.from(atob(wav), (byte) => byte.charCodeAt(0)).buffer);
  if (speakers.state !== "running" || latest !== wav) return;
  sound = new AudioBufferSourceNode(speakers, { buffer });
  sound.connect(speakers.destination);
  sound.start();
}

// Finds what an edit list has on show at one moment. Both looks start here.

// The index of the last item that has begun, or -1.
export function begun(track, ms) {
  let [low, high] = [0, track.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (track[middle].start_ms <= ms) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function at(edit, ms) {
  const [shot, beat] = [Math.max(0, begun(edit.shots, ms)), begun(edit.beats, ms)];
  const line = edit.lines[begun(edit.lines, ms)];
  return {
    shot: edit.shots[shot],
    beat: edit.beats[beat],
    frame: edit.beats[beat]?.frame,
    before: edit.beats[beat - 1]?.frame,
    line: line && ms < line.start_ms + line.ms ? line : undefined,
  };
}

export const length = ({ shots }) => shots.at(-1).start_ms + shots.at(-1).ms;

// The referee's tick, warnings, the horn and the spoken call. Off until switched on.

import { load, save } from "./storage.js";

let audio;
let before; // the clock at the last look

export const sound = {
  get: () => load("sound", false),
  set(on) {
    save("sound", on);
    unlock();
    tone(880, 0.1);
    speak(""); // iPhones speak only once a tap has made them.
  },
};

// Browsers keep audio shut until a tap.
function unlock() {
  if (!sound.get()) return;
  audio ??= new AudioContext();
  audio.resume();
}
document.addEventListener("click", unlock);

function tone(pitch, seconds, type = "sine", volume = 0.3) {
  if (!audio || !sound.get()) return;
  const oscillator = new OscillatorNode(audio, { frequency: pitch, type });
  const gain = new GainNode(audio, { gain: volume });
  const start = audio.currentTime;
  gain.gain.setValueAtTime(volume, start + seconds * 0.6);
  gain.gain.linearRampToValueAtTime(0, start + seconds);
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start();
  oscillator.stop(start + seconds);
}

export function soundClock(clock, warningSeconds) {
  const last = before;
  before = clock;
  if (!clock || !last) return;
  if (clock.horn && !last.horn) tone(196, 1.6, "sawtooth");
  else if (clock.mark !== last.mark || clock.left >= last.left) return;
  else if (clock.left < 0) tone(247, 0.25, "square", 0.15);
  else if (clock.left <= warningSeconds) tone(880, 0.12);
  else tone(1800, 0.02, "triangle");
}

// Only with a voice on the device: the others would send the words to another host.
export function speak(words) {
  if (!sound.get() || !window.speechSynthesis) return;
  const language = document.documentElement.lang;
  const matches = new RegExp(`^(${language === "nb" ? "nb|no" : language})`, "i");
  const voice = speechSynthesis.getVoices().find((v) => v.localService && matches.test(v.lang));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }),
  );
}

if (sound.get()) window.speechSynthesis?.getVoices(); // Some browsers load them only when asked.

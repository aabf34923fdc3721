// Notes what a page plays, says and buzzes, and lends it a voice: a test machine has none.
window.heard = { pitches: [], words: [], buzzes: 0 };

const startTone = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () {
  heard.pitches.push(this.frequency.value);
  startTone.call(this);
};

navigator.vibrate = () => ++heard.buzzes;

window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text }) => text && heard.words.push(text);

const playVideo = HTMLVideoElement.prototype.play;
HTMLVideoElement.prototype.play = function () {
  window.video = this;
  return playVideo.call(this);
};

if (navigator.wakeLock) {
  navigator.wakeLock.request = async () => {
    window.locked = true;
    return Object.assign(new EventTarget(), { release: () => (window.locked = false) });
  };
}

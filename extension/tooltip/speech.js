/** Speaks with a voice that is on this computer. A browser's other voices would send the word to a server. */

const VOICES_WAIT_MS = 1500;

/**
 * @param {string} text
 * @returns {Promise<boolean>} false if there is no local Japanese voice
 */
export async function speak(text) {
  const voice = (await voices()).find(({ localService, lang }) => localService && /^ja(?![a-z])/i.test(lang));
  if (!voice) return false;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  return true;
}

/** Browsers start loading their voices when first asked, and may never report if there are none. */
async function voices() {
  if (!speechSynthesis.getVoices().length) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, VOICES_WAIT_MS);
    });
  }
  return speechSynthesis.getVoices();
}

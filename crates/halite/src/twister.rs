//! The 32-bit Mersenne Twister (MT19937). The official engine draws its maps from it, so a seed
//! gives the contest's map only with this generator and this way of making reals.

const WORDS: usize = 624;
const TWIST_OFFSET: usize = 397;

pub(crate) struct Twister {
    words: [u32; WORDS],
    index: usize,
}

impl Twister {
    pub(crate) fn new(seed: u32) -> Self {
        let mut words = [seed; WORDS];
        for index in 1..WORDS {
            let last = words[index - 1];
            words[index] =
                (last ^ (last >> 30)).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        Self { words, index: 0 }
    }

    /// Twists one word a call, not all of them at once, as most callers want only a few.
    pub(crate) fn next(&mut self) -> u32 {
        let (index, following) = (self.index, (self.index + 1) % WORDS);
        let joined = (self.words[index] & 0x8000_0000) | (self.words[following] & 0x7fff_ffff);
        let twisted = (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        let mut word = self.words[(index + TWIST_OFFSET) % WORDS] ^ twisted;
        self.words[index] = word;
        self.index = following;

        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// A real in `0..1` from two outputs, the low word first.
    pub(crate) fn unit(&mut self) -> f64 {
        const WORD_RANGE: f64 = (1u64 << 32) as f64;
        let (low, high) = (f64::from(self.next()), f64::from(self.next()));
        ((low + high * WORD_RANGE) / (WORD_RANGE * WORD_RANGE)).min(1f64.next_down())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_outputs_that_the_cpp_standard_requires() {
        let mut twister = Twister::new(5489);
        let outputs: Vec<u32> = (0..10_000).map(|_| twister.next()).collect();
        assert_eq!((outputs[0], outputs[9_999]), (3_499_211_612, 4_123_659_995));
    }
}

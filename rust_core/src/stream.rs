//! Unbiased numbers from a ChaCha20 key stream.

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};

use crate::ChanceError;

/// The numbers of one draw.
pub struct Stream {
    cipher: ChaCha20,
}

impl Stream {
    pub(crate) fn new(key: &[u8; 32]) -> Self {
        Self { cipher: ChaCha20::new(key.into(), &[0; 12].into()) }
    }

    /// A number below `bound`, each as likely as any other.
    pub fn below(&mut self, bound: u32) -> Result<u32, ChanceError> {
        if bound == 0 {
            return Err(ChanceError::NothingToDraw);
        }
        // Words past the last whole multiple of the bound would favour the low numbers.
        let limit = (1_u64 << 32) / u64::from(bound) * u64::from(bound);
        loop {
            let word = self.word();
            if u64::from(word) < limit {
                return Ok(word % bound);
            }
        }
    }

    /// The index of the face that each of `count` dice shows.
    pub fn roll(&mut self, faces: u32, count: usize) -> Result<Vec<u32>, ChanceError> {
        (0..count).map(|_| self.below(faces)).collect()
    }

    /// `count` different numbers below `population`, in random order.
    pub fn sample(&mut self, population: u32, count: usize) -> Result<Vec<u32>, ChanceError> {
        let mut left: Vec<u32> = (0..population).collect();
        (0..count)
            .map(|_| {
                let index = self.below(left.len() as u32)?;
                Ok(left.remove(index as usize))
            })
            .collect()
    }

    /// The next bytes of the key stream.
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) {
        self.cipher.write_keystream(bytes);
    }

    fn word(&mut self) -> u32 {
        let mut bytes = [0; 4];
        self.cipher.apply_keystream(&mut bytes);
        u32::from_le_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_the_key_stream_of_rfc_8439_appendix_a1() {
        let mut stream = Stream::new(&[0; 32]);
        assert_eq!([stream.word(), stream.word()], [0xade0_b876, 0x903d_f1a0]);
    }
}

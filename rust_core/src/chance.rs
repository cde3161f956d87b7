//! A match's key, and the draws that follow from it.

use std::fmt;

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};
use sha2::{Digest, Sha256};

use crate::Stream;

/// A draw that cannot be made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ChanceError {
    /// A die without faces, or a sample larger than its population.
    NothingToDraw,
    /// The named piece is twice in one shuffle.
    RepeatedPiece(String),
}

impl fmt::Display for ChanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NothingToDraw => write!(f, "there is nothing to draw from"),
            Self::RepeatedPiece(piece) => write!(f, "piece {piece} is twice in one shuffle"),
        }
    }
}

impl std::error::Error for ChanceError {}

/// The key of one match.
pub struct Chance {
    key: [u8; 32],
}

impl Chance {
    /// Mixes the server's seed with each seat's entropy, in seat order.
    pub fn new(seed: &[u8], entropy: &[impl AsRef<str>]) -> Self {
        let entropy = entropy.iter().map(|text| text.as_ref().as_bytes());
        let parts = [b"starledger key 1", seed].into_iter().chain(entropy);
        Self { key: hash(parts) }
    }

    /// The numbers of draw number `draw` of the stream `name`.
    pub fn stream(&self, name: &str, draw: u64) -> Stream {
        Stream::new(&self.draw_key(b"starledger roll 1", name, draw))
    }

    /// Sorts pieces by a keyed value per piece, so that one piece more or less leaves the
    /// others in their order, and the order before the shuffle has no effect.
    pub fn shuffle<T: AsRef<str>>(&self, name: &str, draw: u64, pieces: Vec<T>) -> Result<Vec<T>, ChanceError> {
        let key = self.draw_key(b"starledger shuffle 1", name, draw);
        let mut ranked: Vec<_> = pieces.into_iter().map(|piece| (rank(&key, piece.as_ref()), piece)).collect();
        ranked.sort_unstable_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())));
        let repeated = ranked.windows(2).find(|pair| pair[0].1.as_ref() == pair[1].1.as_ref());
        match repeated {
            Some(pair) => Err(ChanceError::RepeatedPiece(pair[0].1.as_ref().to_owned())),
            None => Ok(ranked.into_iter().map(|(_, piece)| piece).collect()),
        }
    }

    fn draw_key(&self, purpose: &[u8], name: &str, draw: u64) -> [u8; 32] {
        hash([purpose, &self.key, name.as_bytes(), &draw.to_le_bytes()])
    }
}

/// Each part is preceded by its length, so that no two lists of parts give the same bytes.
fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().into()
}

fn rank(key: &[u8; 32], piece: &str) -> [u8; 16] {
    let mut nonce = [0; 12];
    nonce.copy_from_slice(&Sha256::digest(piece)[..12]);
    let mut rank = [0; 16];
    ChaCha20::new(key.into(), &nonce.into()).apply_keystream(&mut rank);
    rank
}

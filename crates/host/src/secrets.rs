//! What must not be guessed: tokens, tables' ids, and the keys of deals.

use sha2::{Digest, Sha256};

use crate::Error;

pub fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Error(format!("no random numbers: {error}")))?;
    Ok(bytes)
}

/// So many random bytes, in hexadecimal.
pub fn text<const N: usize>() -> Result<String, Error> {
    random::<N>().map(hex::encode)
}

/// What is stored of a token. It is random and long, so it needs no salt and no slow hash.
pub fn hash(token: &str) -> String {
    hex::encode(Sha256::digest(token.trim()))
}

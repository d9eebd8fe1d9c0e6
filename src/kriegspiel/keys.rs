//! A game has a key, and each side keeps a copy of it behind a lock.

use argon2::{Algorithm, Argon2, Params, Version};
use blake2::{Blake2s256, Digest};
use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit, Payload},
};
use serde::{Deserialize, Serialize};

use super::KsgError;

/// This is the second choice of RFC 9106, section 4, on one lane.
const COST: Cost = Cost { memory_kib: 64 << 10, passes: 3 };
/// A file from a stranger must not take all the memory, or minutes.
const MAX_COST: Cost = Cost { memory_kib: 256 << 10, passes: 8 };
const NONCE_BYTES: usize = 24;

/// Keys, salts and nonces are all drawn from one seed that nobody can guess.
pub struct Entropy([u8; 32]);

impl Entropy {
    pub fn new(seed: [u8; 32]) -> Self {
        Self(seed)
    }

    /// Returns a stream of its own, for a job to take away.
    pub fn fork(&mut self) -> Self {
        Self(self.draw())
    }

    pub(super) fn draw<const N: usize>(&mut self) -> [u8; N] {
        const { assert!(N <= 32) };
        let hash = |purpose: &str| Blake2s256::new_with_prefix(purpose).chain_update(self.0);
        let drawn = hash("draw").finalize();
        self.0 = hash("next").finalize().into();
        std::array::from_fn(|index| drawn[index])
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct KsgKey(pub(super) [u8; 32]);

impl KsgKey {
    /// Returns the nonce, the cipher text and the tag, which also vouches for `context`.
    pub(super) fn seal(self, plain: &[u8], context: &[u8], entropy: &mut Entropy) -> Vec<u8> {
        let nonce: [u8; NONCE_BYTES] = entropy.draw();
        let sealed = XChaCha20Poly1305::new(&self.0.into())
            .encrypt(&nonce.into(), Payload { msg: plain, aad: context })
            .expect("the cipher takes up to 256 GiB");
        [&nonce[..], &sealed].concat()
    }

    pub(super) fn open(self, sealed: &[u8], context: &[u8]) -> Option<Vec<u8>> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let cipher = XChaCha20Poly1305::new(&self.0.into());
        cipher.decrypt(&(*nonce).into(), Payload { msg, aad: context }).ok()
    }
}

/// This is the cost of Argon2id, version 19, on one lane.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Cost {
    memory_kib: u32,
    passes: u32,
}

impl Cost {
    fn derive(self, password: &str, salt: &[u8]) -> Result<KsgKey, KsgError> {
        if self.memory_kib > MAX_COST.memory_kib || self.passes > MAX_COST.passes {
            return Err(KsgError::TooCostly);
        }
        let mut key = [0; 32];
        let params = Params::new(self.memory_kib, self.passes, 1, None);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params.or(Err(KsgError::Damaged))?)
            .hash_password_into(password.as_bytes(), salt, &mut key)
            .or(Err(KsgError::TooCostly))?;
        Ok(KsgKey(key))
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Lock {
    /// This side has no password, or none yet.
    Open(KsgKey),
    Password {
        cost: Cost,
        salt: [u8; 16],
        sealed_key: Vec<u8>,
    },
}

impl Lock {
    /// This is slow on purpose.
    pub(super) fn new(
        key: KsgKey,
        password: &str,
        entropy: &mut Entropy,
    ) -> Result<Self, KsgError> {
        let salt = entropy.draw();
        let sealed_key = COST.derive(password, &salt)?.seal(&key.0, &[], entropy);
        Ok(Self::Password { cost: COST, salt, sealed_key })
    }

    pub fn has_password(&self) -> bool {
        matches!(self, Self::Password { .. })
    }

    /// This is slow on purpose.
    pub(super) fn open(&self, password: &str) -> Result<KsgKey, KsgError> {
        match self {
            Self::Open(key) => Ok(*key),
            Self::Password { cost, salt, sealed_key } => {
                let key = cost.derive(password, salt)?.open(sealed_key, &[]);
                key.ok_or(KsgError::WrongPassword)?
                    .try_into()
                    .map(KsgKey)
                    .or(Err(KsgError::Damaged))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_asks_for_too_much_work_is_refused_without_doing_it() {
        for (memory_kib, passes) in [(u32::MAX, 1), (8, u32::MAX)] {
            let cost = Cost { memory_kib, passes };
            let lock = Lock::Password { cost, salt: [0; 16], sealed_key: Vec::new() };
            assert_eq!(lock.open("x").err(), Some(KsgError::TooCostly));
        }
    }

    #[test]
    fn a_seal_is_fresh_each_time_and_bound_to_its_context() {
        let (key, mut entropy) = (KsgKey([1; 32]), Entropy::new([2; 32]));
        let sealed = key.seal(b"e2e4", b"turn 1", &mut entropy);
        assert_ne!(sealed, key.seal(b"e2e4", b"turn 1", &mut entropy));
        assert_eq!(key.open(&sealed, b"turn 1").as_deref(), Some(&b"e2e4"[..]));
        assert_eq!(key.open(&sealed, b"turn 2"), None);
    }
}

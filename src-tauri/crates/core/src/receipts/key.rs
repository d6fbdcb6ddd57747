//! Keys and signatures, in OpenSSH's forms, so that `ssh-keygen` can check them.

use ssh_key::private::Ed25519Keypair;
use ssh_key::{HashAlg, LineEnding, PrivateKey, PublicKey, SshSig};

use super::NAMESPACE;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key(PublicKey);

pub struct SecretKey(PrivateKey);

impl Key {
    /// From `ssh-ed25519 AAAA…`, with or without a comment.
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().take(2).collect();
        PublicKey::from_openssh(&words.join(" ")).ok().map(Self)
    }

    pub fn line(&self) -> String {
        self.0.to_openssh().unwrap_or_default()
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Null where the signature is not of this message.
    pub(super) fn that_signed(message: &str, signature: &str) -> Option<Self> {
        let signature = SshSig::from_pem(signature).ok()?;
        let key = PublicKey::new(signature.public_key().clone(), "");
        key.verify(NAMESPACE, message.as_bytes(), &signature).ok().map(|()| Self(key))
    }
}

fn unusable(error: ssh_key::Error) -> Error {
    Error::Unreadable(format!("this is no key that Clarify can sign with: {error}"))
}

impl SecretKey {
    /// `seed` is random.
    pub fn from_seed(seed: &[u8; 32]) -> Result<Self> {
        Ok(Self(Ed25519Keypair::from_seed(seed).into()))
    }

    pub fn read(text: &[u8]) -> Result<Self> {
        PrivateKey::from_openssh(text).map(Self).map_err(unusable)
    }

    pub fn text(&self) -> Result<String> {
        self.0.to_openssh(LineEnding::LF).map(|text| text.to_string()).map_err(unusable)
    }

    pub fn public(&self) -> Key {
        Key(PublicKey::new(self.0.public_key().key_data().clone(), ""))
    }

    pub(super) fn sign(&self, message: &str) -> Result<String> {
        let signature = self.0.sign(NAMESPACE, HashAlg::Sha512, message.as_bytes());
        signature.and_then(|signature| signature.to_pem(LineEnding::LF)).map_err(unusable)
    }
}
